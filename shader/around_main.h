#pragma once

#include "shader.h"

namespace glvet {

bool has_return(const Tree& tree, StmtId body);

// Takes the initialisers that can't stay from the globals, as assignments in their order.
StmtList take_initializers_unless(bool (*can_stay)(const Tree&, ExprId), Shader& shader);

// Turns an input or an output into a nameless plain global, for `main` to copy from or to.
void make_private(Variable& variable);

// The statements run ahead of everything that `main` holds now.
void run_before_main(Shader& shader, StmtList statements);

// The statements run however `main` returns. If it has a `return`, it becomes a nameless helper that a new one calls.
void run_after_main(Shader& shader, StmtList statements);

}  // namespace glvet
