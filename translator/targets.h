// The rows of targets.def, as constants.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "enum_set.h"
#include "glvet_features.h"

namespace glvet {

enum class Target : uint8_t {
#define TARGET(id, ...) id,
#include "targets.def"
#undef TARGET
  Count
};

enum class TargetTrait : uint8_t {
  Es,                  // GLSL ES; with version 0, in the source's own version
  Minifiable,          // the switch `minify` applies
  Binary,              // the code is 32-bit words, not ASCII text
  HasBindings,         // the host binds the code from Output::bindings, not by mapped names
  HasRegisters,        // those bindings are Direct3D's, with semantics, and the `hlsl` views show them
  NegatesY,            // clip space's y points down the rows of a render target
  DepthFromZero,       // clip space's z runs from 0 to w
  FetchesZeroOutside,  // the API promises zero for a texel fetch outside the texture
  CountsLevels,        // the code can ask how many levels a texture has
  Internal,            // for tests: a host can name it, but no catalogue lists it. Such rows come last
};

struct TargetInfo {
  std::string_view name;
  uint32_t version;
  EnumSet<TargetTrait> traits;
};

inline constexpr auto kTargets = [] {
  using enum TargetTrait;
  return std::array{
#define TARGET(id, name, family, version, ...) TargetInfo{name, version, {__VA_ARGS__}},
#include "targets.def"
#undef TARGET
  };
}();

constexpr const TargetInfo& info(Target target) { return kTargets[static_cast<size_t>(target)]; }
constexpr bool has_trait(Target target, TargetTrait trait) { return info(target).traits.has(trait); }

}  // namespace glvet
