#pragma once

#include "diagnostics.h"
#include "shader.h"

namespace glvet {

// ES 1.00 lets a loop's counter pick a sampler; other languages want a constant, and drivers manage only if they
// unroll the loop. So the call that takes the sampler moves into a helper with a branch for each element.
//   before:  texture2D(maps[i], uv)
//   after:   f0(i, uv)    with  vec4 f0(int i, vec2 uv) { if (i == 0) return texture2D(maps[0], uv); ... }
// Afterwards every sampler is reached through constant indices. Gives false if the code would be too large, which it
// reports.
bool fix_sampler_indices(Shader& shader, Diagnostics& diagnostics);

}  // namespace glvet
