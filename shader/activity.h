#pragma once

#include "shader.h"

namespace glvet {

// Sets Variable::is_active and is_actively_written from the code that browsers keep. They discard functions that are
// never called, branches that a constant rules out, whatever follows a jump, statements with no effect, and the
// initialisers of variables that nothing mentions. It clears no mark.
void mark_active_variables(Shader& shader);

}  // namespace glvet
