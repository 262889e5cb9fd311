// How the tree's text form spells what came from desktop GLSL, so that it can be read again.
#pragma once

#include <string>

#include "shader.h"

namespace glvet::desktop {

// For a name other than a built-in's. In a desktop language it may be a whole expression: an element of gl_TexCoord.
std::string name_in_tree(const Shader& shader, std::string_view name);

// Whether the language declares it, so that the text must not.
bool is_predeclared(const Shader& shader, NameId name);

// The `#extension` lines, and the redeclarations of built-ins that only desktop GLSL has.
std::string tree_preamble(const Shader& shader);

}  // namespace glvet::desktop
