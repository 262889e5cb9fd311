// Rewrites what WebGL's multisampling extensions allow and GLSL's own versions of them don't.
#pragma once

#include "shader.h"

namespace glvet {

// GLSL declares gl_SampleMask and gl_SampleMaskIn with no size. Afterwards the code names them only with a constant
// index, and any other use is of a copy.
void copy_sample_masks(Shader& shader);

// Before GLSL 4.40, an interpolant is never a vector's component.
//   before:  interpolateAtCentroid(v[i])
//   after:   interpolateAtCentroid(v)[i]
void interpolate_whole_vectors(Shader& shader);

}  // namespace glvet
