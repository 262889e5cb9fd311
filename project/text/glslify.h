// glslify's modules: `#pragma glslify: name = require(path, inner = outer)` and `#pragma glslify: export(name)`.
#pragma once

#include "includes.h"

namespace project {

// Puts each module where it is first required. A module's global names are its own: one that is in use gets a suffix.
MappedText resolve_glslify(const MappedText& text, Finder& finder);

}  // namespace project
