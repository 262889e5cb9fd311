#pragma once

#include <cstdint>
#include <string_view>

#include "token.h"

namespace glvet {

struct Number {
  TokenKind kind;
  uint32_t bits;
};

// The lexer has matched the text, which may end in a suffix.
Number read_integer(std::string_view digits, uint32_t base);
// Rounds correctly, to nearest.
Number read_float(std::string_view text);

}  // namespace glvet
