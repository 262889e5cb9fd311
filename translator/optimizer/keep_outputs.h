#pragma once

#include "shader.h"

namespace glvet {

// For shipped code. A browser zeroes the outputs that are active, so one that the optimiser has made inactive would
// stop being written. This sets each of those to zero on entry to `main`.
void keep_outputs_active(Shader& shader);

}  // namespace glvet
