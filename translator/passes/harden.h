#pragma once

#include "shader.h"
#include "translate_options.h"

namespace glvet {

// Runs every pass that is the same for all targets, but for the workarounds, which come afterwards. The tree stays
// legal in its own ES version. Helpers that it adds are nameless functions in Shader::functions; temporaries are
// nameless variables. docs/safety.md states what holds afterwards.
void harden(Shader& shader, const TranslateOptions& options);

}  // namespace glvet
