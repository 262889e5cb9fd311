#pragma once

#include <cstdint>
#include <string_view>

#include "token.h"

namespace glvet {

// The lexer has matched the text, which may end in a suffix.
Lexeme read_integer(std::string_view digits, uint32_t base);
// Rounds correctly, to nearest.
Lexeme read_float(std::string_view text);

}  // namespace glvet
