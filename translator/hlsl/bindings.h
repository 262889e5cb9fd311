// What a Direct3D host must know to run one stage's HLSL, as plain values. docs/hlsl.md says what to do with each.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "language.h"
#include "output.h"
#include "types.h"

namespace glvet {

constexpr uint32_t kMaxHlslPorts = 16384;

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

struct HlslBindings : Bindings {
  std::vector<HlslPort> ports;
};

}  // namespace glvet
