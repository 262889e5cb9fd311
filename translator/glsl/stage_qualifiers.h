#pragma once

#include "glsl/dialect.h"
#include "shader.h"

namespace glvet {

// Leaves only the qualifiers with which any two stages that link in WebGL also link in the dialect. Each stage is
// translated alone, so what WebGL lets differ and the dialect doesn't is dropped from both.
void match_stage_qualifiers(Shader& shader, Dialect dialect, Switches switches);

}  // namespace glvet
