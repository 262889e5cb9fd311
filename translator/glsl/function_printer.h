#pragma once

#include "glsl/expression_printer.h"

namespace glvet {

// Every function's definition. The last is `main`.
void print_functions(const Shader& shader, ExpressionPrinter& expressions);

// A function's block, where `expressions.compact` is set.
void print_compact_body(StmtId body, ExpressionPrinter& expressions);

}  // namespace glvet
