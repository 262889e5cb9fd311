#pragma once

#include "shader.h"

namespace glvet {

// Mesa ignores the swizzle when it indexes a swizzled member of a uniform block. A constructor makes it load the value.
//   before:  member.wzyx[i]
//   after:   vec4(member.wzyx)[i]
void copy_indexed_block_swizzles(Shader& shader);

}  // namespace glvet
