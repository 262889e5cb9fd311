#pragma once

#include <map>
#include <string>

#include "lower/lowering.h"

namespace glvet::lower {

// Numbers the samplers of each uniform when the code first names one of them, in the order of their declaration. Each
// gets a global of its own in Lowering::textures, and an entry in the host's list.
class TextureNumbers {
 public:
  explicit TextureNumbers(Lowering& lowering) : lowering_(lowering) {}

  // The number of a uniform's first sampler. After a refusal it means nothing.
  uint32_t first_of(VariableId uniform);
  // Saturates.
  uint32_t count_in(TypeId type);
  // How many of a struct's samplers come before this field.
  uint32_t before_field(TypeId structure, uint32_t position);

 private:
  void list(TypeId type, std::string& path);

  Lowering& lowering_;
  Tree& tree_ = lowering_.tree;
  std::map<uint32_t, uint32_t> firsts_;                     // by variable
  std::map<uint32_t, std::vector<uint32_t>> field_starts_;  // by type, with the total last
  int32_t sampler_count_ = 0;
};

}  // namespace glvet::lower
