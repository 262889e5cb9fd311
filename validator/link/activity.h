#pragma once

#include <vector>

#include "shader.h"

namespace glvet {

// By variable: whether it is still mentioned once the code that browsers discard is gone. That is functions that are
// never called, branches that a constant rules out, whatever follows a jump, statements with no effect, and the
// initialisers of variables that nothing mentions.
std::vector<bool> find_active_variables(const Shader& shader);

}  // namespace glvet
