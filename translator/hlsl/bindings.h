// What a Direct3D host must know to run one stage's HLSL, as plain values. docs/hlsl.md says what to do with each.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "language.h"
#include "types.h"

namespace glvet {

constexpr uint32_t kMaxHlslBufferBytes = 65536;
constexpr uint32_t kMaxHlslBuffers = 64;  // Direct3D 11 has 14 slots, and 12 has more
constexpr uint32_t kMaxHlslTextures = 128;
constexpr uint32_t kMaxHlslPorts = 16384;
constexpr uint32_t kHlslRegisters = 32;  // in a signature

struct HlslBuffer {
  std::string block;  // as `getActiveUniformBlockName` names it; empty if it holds uniforms and constants
  uint32_t slot = 0;  // register(b#)
  uint32_t size = 0;  // in bytes, a multiple of 16
};

// A leaf in one of the buffers with no block. A matrix goes by column.
struct HlslUniform {
  std::string name;  // as `getActiveUniform` names it
  TypeId type{};     // a keyword's type, like all below
  uint32_t size = 1;
  uint32_t slot = 0;
  uint32_t offset = 0;
  uint32_t array_stride = 0;
  uint32_t matrix_stride = 0;
};

// One sampler. Each element of an array has an entry of its own.
struct HlslTexture {
  std::string name;
  TypeId type{};
  uint32_t slot = 0;          // register(t#)
  int32_t sampler_slot = -1;  // register(s#); an integer texture has a constant of the same name in its place
};

// A scalar or a vector in a signature: a variable, an element of an array or a column of a matrix.
struct HlslElement {
  std::string name;
  TypeId type{};
  std::string semantic;
  uint32_t index = 0;      // the semantic's
  uint32_t component = 0;  // the first that it takes
  bool is_flat = false;    // its register is then a uint4 of bits
};

// An input or an output of the code, or one field of it. Signatures are made from these alone, so a link needs no tree.
struct HlslPort {
  std::string name;
  std::string code;  // the static variable that stands for it
  TypeId type{};     // of an element, for an array
  uint32_t array_length = 0;
  uint32_t target = 0;  // a colour's SV_Target
  Interpolation interpolation{};
  Sampling sampling{};
  bool is_output = false;
  bool is_invariant = false;
};

// Only what the code reads is listed.
struct HlslBindings {
  std::vector<HlslBuffer> buffers;
  std::vector<HlslUniform> uniforms;   // the page sets these
  std::vector<HlslUniform> constants;  // the host sets these from the context's state
  std::vector<HlslTexture> textures;
  std::vector<HlslElement> inputs;
  std::vector<HlslElement> outputs;

  // For a link, which writes the code again from `entry_offset` on.
  std::vector<HlslPort> ports;
  uint32_t entry_offset = 0;
};

}  // namespace glvet
