#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "pool.h"

namespace glvet {

struct Name {
  const char* text;
  uint32_t length;
  uint32_t hash;
};
using NameId = Id<Name>;

// Interns identifiers. It copies no text: a spelling must outlive the compilation, as the source and literals do.
class Names {
 public:
  // `known[i]` is NameId{i} in every compilation. `known[0]` is the empty name.
  explicit Names(std::span<const std::string_view> known);

  void reset();

  NameId intern(std::string_view text) {
    const uint32_t hash = hash_of(text, seed_);
    const size_t mask = slots_.size() - 1;
    for (size_t probes = 0, slot = hash & mask;; ++probes, slot = (slot + 1) & mask) {
      const uint32_t index = slots_[slot];
      if (index == 0) return insert(text, hash, slot, probes);
      if (names_[index].hash == hash && is_same((*this)[NameId{index}], text)) return NameId{index};
    }
  }

  std::string_view operator[](NameId id) const { return {names_[id.index].text, names_[id.index].length}; }

  // One more than the highest index: the size for a side array.
  uint32_t size() const { return static_cast<uint32_t>(names_.size()); }
  size_t bytes() const { return names_.size() * sizeof(Name) + slots_.size() * sizeof(uint32_t); }

 private:
  template <typename Word>
  static uint64_t load(const char* at) {
    Word word = 0;
    std::memcpy(&word, at, sizeof word);
    return word;
  }

  static uint64_t mix(uint64_t state) {
    state *= 0x9E3779B97F4A7C15;
    return state ^ (state >> 32);
  }

  // Reads a word at a time; the last read overlaps the one before it.
  static uint32_t hash_of(std::string_view text, uint64_t seed) {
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

  // Most names are short enough for two reads each, which is much quicker than a call to memcmp.
  static bool is_same(std::string_view one, std::string_view other) {
    const size_t size = one.size();
    if (size != other.size()) return false;
    if (size > 16) return one == other;
    if (size >= 8) return ends_match<uint64_t>(one.data(), other.data(), size);
    if (size >= 4) return ends_match<uint32_t>(one.data(), other.data(), size);
    return size >= 2 ? ends_match<uint16_t>(one.data(), other.data(), size) : size == 0 || one[0] == other[0];
  }

  template <typename Word>
  static bool ends_match(const char* one, const char* other, size_t size) {
    const size_t last = size - sizeof(Word);
    return ((load<Word>(one) ^ load<Word>(other)) | (load<Word>(one + last) ^ load<Word>(other + last))) == 0;
  }

  NameId insert(std::string_view text, uint32_t hash, size_t slot, size_t probes);
  void rebuild(size_t slot_count);
  void reseed(uint64_t seed);

  std::vector<Name> names_;
  std::vector<uint32_t> slots_;
  std::vector<uint32_t> known_slots_;
  size_t known_count_ = 0;
  uint64_t seed_ = 0;
};

}  // namespace glvet
