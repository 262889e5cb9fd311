#include "names.h"

#include <cstring>

namespace glvet {
namespace {

constexpr size_t kInitialSlots = 4096;
constexpr size_t kSuspiciousProbes = 64;

template <typename Word>
uint64_t load(const char* at) {
  Word word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

uint64_t mix(uint64_t state) {
  state *= 0x9E3779B97F4A7C15;
  return state ^ (state >> 32);
}

// Reads a word at a time; the last read overlaps the one before it.
inline uint32_t hash_of(std::string_view text, uint64_t seed) {
  const char* at = text.data();
  const size_t size = text.size();
  uint64_t state = seed + size;
  if (size >= 8) {
    for (size_t done = 0; done + 8 < size; done += 8) state = mix(mix(state ^ load<uint64_t>(at + done)));
    state ^= load<uint64_t>(at + size - 8);
  } else if (size >= 4) {
    state ^= load<uint32_t>(at) << 32 | load<uint32_t>(at + size - 4);
  } else if (size > 0) {
    state ^= load<uint8_t>(at) << 24 | load<uint8_t>(at + size / 2) << 16 | load<uint8_t>(at + size - 1) << 8;
  }
  return static_cast<uint32_t>(mix(mix(state)));
}

template <typename Word>
bool ends_match(const char* one, const char* other, size_t size) {
  const size_t last = size - sizeof(Word);
  return ((load<Word>(one) ^ load<Word>(other)) | (load<Word>(one + last) ^ load<Word>(other + last))) == 0;
}

// Most names are short enough for two reads each, which is much quicker than a call to memcmp.
bool is_same(std::string_view one, std::string_view other) {
  const size_t size = one.size();
  if (size != other.size()) return false;
  if (size > 16) return one == other;
  if (size >= 8) return ends_match<uint64_t>(one.data(), other.data(), size);
  if (size >= 4) return ends_match<uint32_t>(one.data(), other.data(), size);
  return size >= 2 ? ends_match<uint16_t>(one.data(), other.data(), size) : size == 0 || one[0] == other[0];
}

}  // namespace

Names::Names(std::span<const std::string_view> known) : known_count_(known.size()) {
  for (const std::string_view text : known) {
    names_.push_back({text.data(), static_cast<uint32_t>(text.size()), hash_of(text, seed_)});
  }
  rebuild(kInitialSlots);
  known_slots_ = slots_;
}

void Names::reset() {
  names_.resize(known_count_);
  if (seed_ != 0) reseed(0);
  slots_ = known_slots_;
}

NameId Names::intern(std::string_view text) {
  const uint32_t hash = hash_of(text, seed_);
  const size_t mask = slots_.size() - 1;
  for (size_t probes = 0, slot = hash & mask;; ++probes, slot = (slot + 1) & mask) {
    const uint32_t index = slots_[slot];
    if (index == 0) return insert(text, hash, slot, probes);
    if (names_[index].hash == hash && is_same((*this)[NameId{index}], text)) return NameId{index};
  }
}

NameId Names::insert(std::string_view text, uint32_t hash, size_t slot, size_t probes) {
  const NameId id{size()};
  names_.push_back({text.data(), static_cast<uint32_t>(text.size()), hash});
  slots_[slot] = id.index;
  if (probes > kSuspiciousProbes) {
    // The names were chosen to collide. A page can't know our addresses, and no result depends on the hash.
    reseed(mix(seed_ ^ reinterpret_cast<uintptr_t>(slots_.data())) + 1);
    rebuild(slots_.size());
  }
  if (names_.size() * 2 > slots_.size()) rebuild(slots_.size() * 4);
  return id;
}

void Names::reseed(uint64_t seed) {
  seed_ = seed;
  for (Name& name : names_) name.hash = hash_of({name.text, name.length}, seed);
}

void Names::rebuild(size_t slot_count) {
  slots_.assign(slot_count, 0);
  for (uint32_t index = 1; index < size(); ++index) {
    size_t slot = names_[index].hash & (slot_count - 1);
    while (slots_[slot] != 0) slot = (slot + 1) & (slot_count - 1);
    slots_[slot] = index;
  }
}

}  // namespace glvet
