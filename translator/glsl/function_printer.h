#pragma once

#include "glsl/expression_printer.h"

namespace glvet {

// The definitions of some of the shader's functions, whose last is `main`.
void print_functions(const Shader& shader, std::span<const FunctionId> functions, ExpressionPrinter& expressions);

// A function's block, where `expressions.compact` is set.
void print_compact_body(StmtId body, ExpressionPrinter& expressions);

}  // namespace glvet
