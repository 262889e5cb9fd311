// The optimiser runs before the safety passes, so they and the verifier see the code as it will be printed. It must
// therefore keep what those passes will define: an unset variable stays unset, and an undefined operation stays undone.
#pragma once

#include "interface.h"
#include "shader.h"
#include "translate_options.h"

namespace glvet {

// Needs defer_initializers.
void optimize(Shader& shader, const TranslateOptions& options);

// Sets `is_removed` on the inputs, uniforms and blocks that optimize() left no mention of.
void note_removals(const Shader& shader, ShaderInterface& interface);

}  // namespace glvet
