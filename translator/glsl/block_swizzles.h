#pragma once

#include "shader.h"

namespace glvet {

// When Mesa indexes a swizzle of a uniform block's member, it ignores the swizzle, even if the value came through
// variables and calls. So in a shader with a block, a constant index of such a vector becomes a swizzle. If a dynamic
// one remains, the blocks' vectors are loaded by a helper, one component at a time.
//   before:  vec2 v = member.zw;     ...  v[0] + v[i]
//   after:   vec2 v = f(member).zw;  ...  v.x + v[i]
void shield_block_swizzles(Shader& shader);

}  // namespace glvet
