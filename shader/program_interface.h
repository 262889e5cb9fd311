// What a linked program shows to the outside, as plain values.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "interface.h"
#include "language.h"
#include "types.h"

namespace glvet {

// A leaf, flattened and named as `getActiveUniform` and its like name it.
struct ProgramVariable {
  std::string name;
  std::string mapped_name;
  TypeId type{};  // a keyword's type
  uint32_t size = 1;
  int32_t location = -1;  // of an attribute or a fragment output
  int32_t blend_index = -1;
  Precision precision{};
  bool active = false;
  // Of a block's member, by std140:
  uint32_t offset = 0;
  uint32_t array_stride = 0;
  uint32_t matrix_stride = 0;
  bool row_major = false;
  std::vector<uint32_t> initial_bits{};  // a uniform's initialiser, column by column
};

struct ProgramBlock {
  std::string name;
  std::string mapped_name;
  uint32_t size = 0;
  std::vector<ProgramVariable> members;
};

// What the program statically uses, and every declared block.
struct ProgramInterface {
  std::vector<ProgramVariable> attributes;
  std::vector<ProgramVariable> uniforms;
  std::vector<ProgramVariable> varyings;
  std::vector<ProgramVariable> outputs;
  std::vector<ProgramVariable> feedback_varyings;
  std::vector<ProgramBlock> blocks;
  std::vector<RegisterRange> registers;  // of Direct3D 9 bytecode
};

}  // namespace glvet
