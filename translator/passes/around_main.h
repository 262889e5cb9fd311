#pragma once

#include "shader.h"

namespace glvet {

bool has_return(const Tree& tree, StmtId body);

// The statements run ahead of everything that `main` holds now.
void run_before_main(Shader& shader, StmtList statements);

// The statements run however `main` returns. If it has a `return`, it becomes a nameless helper that a new one calls.
void run_after_main(Shader& shader, StmtList statements);

}  // namespace glvet
