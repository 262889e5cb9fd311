// What the preprocessor and the parser ask about desktop GLSL.
#pragma once

#include "known_names.h"
#include "preprocess/directives.h"
#include "preprocess/workspace.h"

namespace glvet::desktop {

// Predefines the macros, and enables the extension that needs no directive.
void start_directives(Workspace& workspace, Directives& directives);

// What a word of the kind WordKind::Extension is now.
WordKind extension_word_kind(NameId name, const Directives& directives);

}  // namespace glvet::desktop
