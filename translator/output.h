// What a back end makes of one stage, as plain values. docs/bindings.md says what a host does with each list.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "language.h"
#include "types.h"

namespace glvet {

// No target's lists pass these.
constexpr uint32_t kMaxBufferBytes = 65536;
constexpr uint32_t kMaxBuffers = 64;
constexpr uint32_t kMaxTextures = 128;
constexpr uint32_t kMaxSlot = 999;
constexpr uint32_t kMaxSet = 3;
constexpr uint32_t kMaxLocations = 32;

// A buffer's slot is its index in the list.
struct BufferBinding {
  std::string block;  // as `getActiveUniformBlockName` names it; empty if it holds uniforms and constants
  uint32_t slot = 0;
  uint32_t size = 0;  // in bytes, a multiple of 16
};

// A leaf in one of the buffers with no block. A matrix goes by column.
struct UniformBinding {
  std::string name;  // as `getActiveUniform` names it
  TypeId type{};     // a keyword's type, like all below
  uint32_t size = 1;
  uint32_t slot = 0;  // its buffer's
  uint32_t offset = 0;
  uint32_t array_stride = 0;
  uint32_t matrix_stride = 0;
};

// One sampler uniform. Each element of an array has an entry of its own. Slots rise through the list.
struct TextureBinding {
  std::string name;
  TypeId type{};
  uint32_t slot = 0;
  int32_t sampler_slot = -1;  // none if the slot holds the sampler too, or if the code needs none
};

// A scalar or a vector that enters or leaves the stage: a variable, an element of an array or a column of a matrix.
struct PortBinding {
  std::string name;
  TypeId type{};
  std::string semantic{};  // Direct3D's; other targets list no system values, and leave it empty
  uint32_t location = 0;   // or the semantic's index
  uint32_t component = 0;  // the first that it takes
  Interpolation interpolation{};
  Sampling sampling{};

  bool is_system_value() const { return semantic.starts_with("SV_"); }
  bool operator==(const PortBinding&) const = default;
};

// Only what the code reads is listed. The lists are empty unless the target has TargetTrait::HasBindings.
struct Bindings {
  uint32_t set = 0;  // the descriptor set or bind group that holds all of this stage's slots
  std::vector<BufferBinding> buffers;
  std::vector<UniformBinding> uniforms;   // the page sets these
  std::vector<UniformBinding> constants;  // the host sets these from the context's state
  std::vector<TextureBinding> textures;
  std::vector<PortBinding> inputs;   // attributes, or a fragment stage's varyings
  std::vector<PortBinding> outputs;  // a vertex stage's varyings, or draw buffers
};

struct Output {
  std::string bytes;
  Bindings bindings;
};

}  // namespace glvet
