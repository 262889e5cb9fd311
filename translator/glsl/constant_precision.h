#pragma once

#include "shader.h"

namespace glvet {

// A literal has no precision, so a folded constant that sets its operation's precision becomes a constant again.
//   before:  const highp float k = 1e9;  ...  low * k      which the checker left as  low * 1e9
//   after:   const highp float g0 = 1e9;  ...  low * g0
void keep_constant_precision(Shader& shader);

// Puts a new global constant in the place of a literal, with its value and precision. The caller lists the global.
VariableId declare_constant(Tree& tree, ExprId constant);

}  // namespace glvet
