// What stands ahead of the functions. Only what is needed is declared, and the namer knows what was mentioned, so call
// these in this order, after the functions are printed.
#pragma once

#include "glsl/expression_printer.h"

namespace glvet {

void print_globals(const Shader& shader, ExpressionPrinter& expressions);
void print_structs(ExpressionPrinter& expressions);

}  // namespace glvet
