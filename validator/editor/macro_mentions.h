#pragma once

#include "editor/symbol_table.h"
#include "preprocess/macros.h"
#include "tree.h"

namespace glvet::editor {

// Adds each macro that was ever defined, and its mentions. These are found in the text, so they include those in
// directives, in other macros' bodies and in inactive branches.
void list_macros(const MacroTable& macros, Tree& tree, const SourceMap& sources, SymbolTable& table);

}  // namespace glvet::editor
