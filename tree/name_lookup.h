// Finds a name in the table. It is a header so that the lexer can have it without a call.
#pragma once

#include <cstring>

#include "names.h"

namespace glvet {
namespace name_lookup {

template <typename Word>
uint64_t load(const char* at) {
  Word word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

inline uint64_t mix(uint64_t state) {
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
  return static_cast<uint32_t>(mix(state));
}

template <typename Word>
bool ends_match(const char* one, const char* other, size_t size) {
  const size_t last = size - sizeof(Word);
  return ((load<Word>(one) ^ load<Word>(other)) | (load<Word>(one + last) ^ load<Word>(other + last))) == 0;
}

// Most names are short enough for two reads each, which is much quicker than a call to memcmp.
inline bool is_same(std::string_view one, std::string_view other) {
  const size_t size = one.size();
  if (size != other.size()) return false;
  if (size > 16) return one == other;
  if (size >= 8) return ends_match<uint64_t>(one.data(), other.data(), size);
  if (size >= 4) return ends_match<uint32_t>(one.data(), other.data(), size);
  return size >= 2 ? ends_match<uint16_t>(one.data(), other.data(), size) : size == 0 || one[0] == other[0];
}

}  // namespace name_lookup

[[gnu::always_inline]] inline NameId Names::intern_inline(std::string_view text) {
  const uint32_t hash = name_lookup::hash_of(text, seed_);
  const size_t mask = slots_.size() - 1;
  for (size_t probes = 0, slot = hash & mask;; ++probes, slot = (slot + 1) & mask) {
    const uint32_t index = slots_[slot];
    if (index == 0) return insert(text, hash, slot, probes);
    if (names_[index].hash == hash && name_lookup::is_same((*this)[NameId{index}], text)) return NameId{index};
  }
}

}  // namespace glvet
