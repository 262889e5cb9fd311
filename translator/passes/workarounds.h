#pragma once

#include "shader.h"
#include "translate_options.h"

namespace glvet {

// Runs the requested workarounds that are the same for all targets. It comes after harden(), so that the code which
// that adds is rewritten too, and it keeps all of its promises.
void apply_workarounds(Shader& shader, const TranslateOptions& options);

}  // namespace glvet
