#pragma once

#include "interface.h"
#include "shader.h"
#include "source_map.h"

namespace glvet {

// Lists what a shader shows to the outside. Call it before the passes change the tree.
// The result is incomplete if this spends the work budget, and the translator then refuses the shader.
ShaderInterface collect_interface(ValidShader shader, const SourceMap& sources);

}  // namespace glvet
