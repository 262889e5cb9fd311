#pragma once

#include "interface.h"
#include "shader.h"
#include "text/namer.h"

namespace glvet {

// Whether the fragment shader may, and does, read a varying that the vertex shader lacks.
bool lacks_varyings(const ShaderInterface& vertex, const ShaderInterface& fragment);

// Has the vertex shader write zero to each of those, as drivers refuse the pair otherwise.
void supply_varyings(Shader& vertex, ShaderInterface& interface, const ShaderInterface& fragment, Namer& names);

}  // namespace glvet
