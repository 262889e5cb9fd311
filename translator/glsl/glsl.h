#pragma once

#include <optional>
#include <string>

#include "back_end.h"
#include "diagnostics.h"
#include "interface.h"
#include "minify/minify.h"
#include "text/namer.h"
#include "text/text_buffer.h"

namespace glvet {

// The back end for the ES and desktop GLSL targets. It takes a hardened tree, and gives nothing after a refusal.
// `minifier` is null unless the code is to be minified.
std::optional<std::string> emit_glsl(Shader& shader, const TranslateOptions& options, const LinkedPair* pair,
                                     ShaderInterface& interface, Namer& names, TextBuffer& out,
                                     Diagnostics& diagnostics, Minifier* minifier);

}  // namespace glvet
