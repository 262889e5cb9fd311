#pragma once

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
    const bool is_es = has_trait(target, TargetTrait::Es);
    if (info(target).version != 0) return {is_es, info(target).version};
    return {is_es, has(source, Trait::NeedsWebGL2) ? 300U : 100U};
  }

  // ES 1.00 and GLSL 1.20: `attribute` and `varying`, built-in colour outputs, a lookup function for each sampler.
  constexpr bool is_legacy() const { return version <= 120; }
  constexpr bool is_desktop_below(uint32_t other) const { return !is_es && version < other; }
};

}  // namespace glvet
