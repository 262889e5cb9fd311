#pragma once

#include "interface.h"
#include "shader.h"
#include "text/namer.h"

namespace glvet {

// For a legacy dialect, which can declare no fragment output. Each must be a vec4 with a location below 8.
void spell_outputs_as_frag_data(Shader& shader, Namer& names, ShaderInterface& interface);

}  // namespace glvet
