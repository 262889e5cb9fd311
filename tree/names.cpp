#include "names.h"

#include "name_lookup.h"

namespace glvet {
namespace {

using name_lookup::hash_of;
using name_lookup::mix;

constexpr size_t kInitialSlots = 4096;
constexpr size_t kSuspiciousProbes = 64;

}  // namespace

Names::Names(std::span<const std::string_view> known) : known_count_(known.size()) {
  for (const std::string_view text : known) {
    names_.push_back({text.data(), static_cast<uint32_t>(text.size()), hash_of(text, seed_)});
  }
  rebuild(kInitialSlots);
}

void Names::reset() {
  const bool is_as_built = seed_ == 0 && slots_.size() == kInitialSlots;
  // Names leave in the reverse of their order, so each one's probes still lead to it.
  for (; is_as_built && names_.size() > known_count_; names_.pop_back()) {
    size_t slot = names_.back().hash % kInitialSlots;
    while (slots_[slot] != names_.size() - 1) slot = (slot + 1) % kInitialSlots;
    slots_[slot] = 0;
  }
  if (is_as_built) return;
  names_.resize(known_count_);
  reseed(0);
  rebuild(kInitialSlots);
}

NameId Names::intern(std::string_view text) { return intern_inline(text); }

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
