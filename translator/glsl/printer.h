#pragma once

#include <string>

#include "glsl/compact_style.h"
#include "glsl/dialect.h"
#include "text/namer.h"
#include "text/text_buffer.h"

namespace glvet {

// Spells the tree as it is. A built-in variable is declared, under a name of ours, if it is among Shader::globals.
// `compact` is null for the plain style. The result is empty if `out` overflows.
std::string print_glsl(const Shader& shader, Dialect dialect, Switches switches, const CompactStyle* compact,
                       Namer& names, TextBuffer& out);

}  // namespace glvet
