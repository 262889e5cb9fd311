#pragma once

#include <string_view>

#include "d3d9/bytecode.h"
#include "diagnostics.h"

namespace glvet::d3d9 {

// Direct3D's own most instruction slots, and room for the declarations, which take none.
constexpr uint32_t kMaxInstructions = 32768 + 1024;

std::optional<Profile> decode_version(std::string_view bytes, Extent extent, Diagnostics& diagnostics);

// Turns the tokens in `extent`, which must lie inside `bytes`, into instructions. It judges their form alone, and stops
// at the first fault: `program` then has what came before it. What follows the end token is ignored.
bool decode(std::string_view bytes, Extent extent, Program& program, Diagnostics& diagnostics);

}  // namespace glvet::d3d9
