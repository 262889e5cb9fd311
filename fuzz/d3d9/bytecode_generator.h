// Makes Direct3D 9 shaders and effects that mostly keep the rules, which random bytes almost never do.
#pragma once

#include <string>

#include "choices.h"
#include "d3d9/bytecode.h"

namespace glvet::fuzz {

inline void put_token(std::string& out, uint32_t token) {
  for (uint32_t shift = 0; shift < 32; shift += 8) out += static_cast<char>(token >> shift);
}

// One instruction that is no flow control, or a ps_1_x matrix's few.
std::string generate_instruction(Choices& choose, d3d9::Profile profile);
std::string generate_shader(Choices& choose, Stage stage);
// A version token and a constant table.
std::string generate_preshader(Choices& choose);
std::string generate_effect(Choices& choose);

}  // namespace glvet::fuzz
