#pragma once

#include "glsl/dialect.h"
#include "shader.h"

namespace glvet {

// Settles where a fragment shader's colours go.
//  - With GL_EXT_draw_buffers, gl_FragColor is copied to every buffer after `main`.
//  - Past the legacy dialects, the built-in colour outputs join Shader::globals, so that they are declared. The arrays
//    are copied there after `main`, since ES 3.00 indexes an output by constants only.
//  - An output's location is stated wherever that needs no extension, and always beside a second source.
void place_fragment_outputs(Shader& shader, Dialect dialect);

}  // namespace glvet
