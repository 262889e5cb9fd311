#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace glvet {

enum class SamplerKeyword : uint8_t { Sampler2D, Sampler3D, SamplerCube };

// What Direct3D 9 bytecode leaves to its host. docs/d3d9.md explains each.
struct BytecodeOptions {
  std::vector<std::pair<std::string, SamplerKeyword>> sampler_types;  // of ps_1_x, by `ps_s0` and so on
  bool depth_from_zero = false;
  bool half_pixel_offset = false;
  bool flip_y = false;
  bool named_constants = false;
  bool compact_constants = false;
  // Of an effect:
  std::string pass;
  int32_t vertex_index = -1;  // where the pass chooses from an array
  int32_t fragment_index = -1;
};

}  // namespace glvet
