// Removes from a vertex shader the varyings that its fragment shader never reads and transform feedback doesn't
// capture.
#pragma once

#include <span>
#include <string>

#include "interface.h"
#include "shader.h"

namespace glvet {

// Sets `is_removed` on those outputs, and gives whether there are any.
bool mark_unread_varyings(std::span<InterfaceVariable> outputs, const ShaderInterface& fragment,
                          std::span<const std::string> captured);

// Makes the marked outputs plain globals, which optimize() then finds dead unless the shader reads them back.
void demote_unread_varyings(Shader& vertex, const ShaderInterface& interface);

}  // namespace glvet
