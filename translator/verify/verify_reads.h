#pragma once

#include "verify_faults.h"

namespace glvet {

// That a lowered tree reads nothing that it has not set, and sets every result, `out` parameter and output. Globals are
// judged only if `checks_globals`, as the stage's outputs are among them by then.
void verify_reads(const Shader& shader, bool checks_globals, Faults& faults);

}  // namespace glvet
