#pragma once

#include <cstdint>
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

  NameId intern(std::string_view text);
  inline NameId intern_inline(std::string_view text);  // in name_lookup.h

  std::string_view operator[](NameId id) const { return {names_[id.index].text, names_[id.index].length}; }

  // One more than the highest index: the size for a side array.
  uint32_t size() const { return static_cast<uint32_t>(names_.size()); }
  size_t bytes() const { return names_.size() * sizeof(Name) + slots_.size() * sizeof(uint32_t); }

 private:
  NameId insert(std::string_view text, uint32_t hash, size_t slot, size_t probes);
  void rebuild(size_t slot_count);
  void reseed(uint64_t seed);

  std::vector<Name> names_;
  std::vector<uint32_t> slots_;
  size_t known_count_ = 0;
  uint64_t seed_ = 0;
};

}  // namespace glvet
