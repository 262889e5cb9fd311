#pragma once

#include "shader.h"
#include "text/text_buffer.h"

namespace glvet {

// Writes a checked tree in the text form of docs/tree.md.
void print_tree(const Shader& shader, TextBuffer& out);

// The `#version`, `#extension` and `#pragma` lines that a browser needs for this shader.
void print_webgl_directives(const Shader& shader, ExtensionSet required, TextBuffer& out);

}  // namespace glvet
