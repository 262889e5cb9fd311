// Identifiers for the names that a desktop shader may have and GLSL ES may not.
#pragma once

#include <string>
#include <string_view>

namespace glvet::desktop {

// Different names give different identifiers, none with `__` and none that starts `gl_`. Most stay as they are.
//   gl_Vertex  glvet_Vertex    gl_TexCoord[1]  glvet_TexCoord1    Light.color  glvet_xLight_1color    a__b
//   glvet_xa_0_0b
std::string as_identifier(std::string_view name);

// The same, for text in which the name stands with no prefix, so that WebGL's reserved words must change too.
//   sample  glvet_xsample
std::string as_webgl_identifier(std::string_view name);

}  // namespace glvet::desktop
