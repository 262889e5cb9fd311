// What a shader shows to the outside, as plain values that outlive the pools.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flaw.h"
#include "language.h"
#include "types.h"

namespace glvet {

// A variable as it was declared, or a field of one.
struct InterfaceVariable {
  std::string name;           // empty for a block with no instance name
  std::string mapped_name;    // the translator fills it in
  TypeId type{};              // a keyword's type (of an element, for an array); none for a struct or a block
  uint32_t structure = 0;     // if there is no `type`: an index into ShaderInterface::structs
  uint32_t array_length = 0;  // 0 if it is not an array
  uint32_t source_offset = 0;
  int32_t location = -1;
  int32_t blend_index = -1;
  Precision precision{};
  Interpolation interpolation{};
  Sampling sampling{};
  bool is_invariant = false;  // `#pragma STDGL invariant(all)` included
  bool row_major = false;
  bool is_builtin = false;
  bool static_use = false;  // the source mentions it
  bool active = false;      // code that browsers keep mentions it: see activity.h
  bool is_removed = false;  // by the optimiser. The link rules ignore it, so that optimising changes no verdict
  bool is_written = false;
  bool states_interpolation = false;
  std::vector<uint32_t> initial_bits{};  // a uniform's initialiser: all its scalars, in order

  bool remains_active() const { return active && !is_removed; }
  bool operator==(const InterfaceVariable&) const = default;
};

// Shared among the variables of its type, so that nesting can't multiply the interface's size.
struct InterfaceStruct {
  std::string name;  // empty if it is anonymous
  std::string mapped_name;
  std::vector<InterfaceVariable> fields;  // these refer only to earlier structs
  bool row_major = false;                 // a block's own layout
  BlockPacking packing{};

  bool operator==(const InterfaceStruct&) const = default;
};

// Direct3D 9's, in the order of D3DXREGISTER_SET.
enum class RegisterSet : uint8_t { Bool, Int4, Float4, Sampler };

// Consecutive registers of Direct3D 9 bytecode, and the constant or the uniform that they belong to.
struct RegisterRange {
  std::string name;  // printable ASCII
  RegisterSet set{};
  uint32_t first = 0;
  uint32_t count = 0;
  uint32_t element = 0;  // of the uniform, for the first register

  bool operator==(const RegisterRange&) const = default;
};

// Each list is in the order of the declarations, followed by the built-ins that the source mentions.
struct ShaderInterface {
  Stage stage{};
  Version version{};
  uint32_t view_count = 0;
  bool enables_draw_buffers = false;
  Flaw flaw{};
  bool packs_like_desktop = false;  // varyings share vectors freely, as the code is for no WebGL or none at all
  std::vector<InterfaceStruct> structs;
  std::vector<InterfaceVariable> inputs;   // attributes, or a fragment shader's varyings
  std::vector<InterfaceVariable> outputs;  // a vertex shader's varyings, or fragment outputs
  std::vector<InterfaceVariable> uniforms;
  std::vector<InterfaceVariable> blocks;  // the block's name is its struct's

  // Of Direct3D 9 bytecode:
  std::vector<RegisterRange> constants;   // its own table
  std::vector<RegisterRange> registers;   // what each uniform holds
  bool reads_unwritten_varyings = false;  // it links even if the vertex shader lacks one of its inputs

  bool operator==(const ShaderInterface&) const = default;
};

}  // namespace glvet
