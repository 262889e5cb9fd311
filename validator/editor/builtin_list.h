#pragma once

#include "editor/symbol_table.h"
#include "shader.h"

namespace glvet::editor {

// Adds the keywords, types, variables and functions of the shader's version, stage and enabled extensions, and the
// names that `#extension` could take.
void list_builtins(const Shader& shader, const Directives& directives, SymbolTable& table);

}  // namespace glvet::editor
