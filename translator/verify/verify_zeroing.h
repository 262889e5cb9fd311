#pragma once

#include "translate_options.h"
#include "verify_faults.h"

namespace glvet {

// Adds a fault for each variable or output that the promised switches should have zeroed, and did not.
void verify_zeroing(const Shader& shader, Switches promised, Faults& faults);

}  // namespace glvet
