#pragma once

#include "glsl/expression_printer.h"

namespace glvet {

// Every function's definition. The last is `main`.
void print_functions(const Shader& shader, ExpressionPrinter& expressions);

}  // namespace glvet
