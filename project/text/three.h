// What three.js does to a shader's text as the page runs.
#pragma once

#include <functional>

#include "includes.h"

namespace project {

// Replaces each `#include <name>` with that chunk of the installed three.js.
MappedText resolve_chunks(const MappedText& text, Finder& finder);

// Repeats each loop that `#pragma unroll_loop_start` marks. `macro_value` gives a bound that is a name, or nothing.
MappedText unroll_marked_loops(const MappedText& text, Finder& finder,
                               const std::function<std::string(std::string_view)>& macro_value);

// Whether the installed three.js is one whose chunk `common` defines `luminance`. Later ones put it in the prelude.
bool common_chunk_has_luminance(const TextFile& from, Finder& finder);

}  // namespace project
