// The kind, name, type and declaration of each thing that a name can mean. The entries have no place yet.
#pragma once

#include "builtins.h"
#include "editor/symbol_table.h"
#include "shader.h"

namespace glvet::editor {

Entry entry_for(const Shader& shader, const Variable& variable);
Entry entry_for(const Shader& shader, const Field& field);
Entry entry_for(const Shader& shader, const Struct& structure);
Entry entry_for(const Shader& shader, FunctionId function);
Entry entry_for(const Shader& shader, const BuiltinOverload& overload);
Entry entry_for(const Shader& shader, const BuiltinVariableInfo& row);

}  // namespace glvet::editor
