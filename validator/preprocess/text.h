#pragma once

#include <string>

#include "preprocessor.h"

namespace glvet {

// Reads a started preprocessor to its end, and writes what the parser would see as an equivalent shader, in ASCII.
// Code stays on its line, as do `#version`, `#extension` and `#pragma`.
std::string preprocessed_text(Preprocessor& preprocessor);

}  // namespace glvet
