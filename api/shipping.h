// Completes a shipped shader: it keeps the source's questions about the visitor's device, and a browser accepts it.
#pragma once

#include "engine.h"

namespace glvet {

// `reply` holds the code for the device that the options describe, made from `shader`, which is `validator`'s last.
// Replaces that code if the source asks what the options leave open, or replaces the reply with a refusal.
void finish_shipping(const CompileRequest& request, const Shader& shader, Validator& validator, Reply& reply);

}  // namespace glvet
