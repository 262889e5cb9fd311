#pragma once

#include "shader.h"

namespace glvet {

// ES 3.00 lets a variable index a copy or a swizzle of a fragment output, but not the output. ES 1.00 allows that of
// gl_FragColor, though glslang doesn't, and the optimiser can take the copy or the swizzle away.
//   before:  color[i]
//   after:   color.xyzw[i]
void swizzle_indexed_outputs(Shader& shader);

}  // namespace glvet
