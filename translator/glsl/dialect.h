#pragma once

#include <array>
#include <cstdint>

#include "language.h"
#include "translate_options.h"

namespace glvet {

// The language that is printed.
struct Dialect {
  bool is_es;
  uint32_t version;  // as `#version` gives it

  // `target` is one of the GLSL targets.
  static constexpr Dialect of(Target target, Version source) {
    if (target == Target::Essl && !has(source, Trait::NeedsWebGL2)) return {true, 100};
    if (target <= Target::Essl300) return {true, 300};
    constexpr std::array<uint32_t, 11> kVersions = {120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450};
    return {false, kVersions[static_cast<size_t>(target) - static_cast<size_t>(Target::Glsl120)]};
  }

  // ES 1.00 and GLSL 1.20: `attribute` and `varying`, built-in colour outputs, a lookup function for each sampler.
  constexpr bool is_legacy() const { return version <= 120; }
  constexpr bool is_desktop_below(uint32_t other) const { return !is_es && version < other; }
};

}  // namespace glvet
