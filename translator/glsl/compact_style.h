// How the GLSL printer spells code in the fewest characters.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "types.h"

namespace glvet {

// What the minifier has decided. In this style the printer also joins neighbouring declarations of one type, and leaves
// out the braces, digits and spaces that mean nothing.
struct CompactStyle {
  // The code is for a browser: the caller writes the directives, and an anonymous interface struct stays anonymous.
  bool is_webgl = false;
  // The precision statements to print, by type.
  std::array<Precision, kKeywordTypeCount> statements{};
  // By handle: whether the declaration leaves its precision to the default.
  std::vector<bool> variables_by_default;
  std::vector<bool> fields_by_default;
  std::vector<bool> results_by_default;
};

// The shortest literal that reads back to the same bits: `.5`, `1e3`. `number` must be finite. A constructor converts
// its arguments, so there a small whole number needs no point.
std::string short_float(float number, bool is_converted);

constexpr bool is_word_character(char c) {
  return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

// Adds printed text to `code` without the white space that separates nothing.
void append_without_spaces(std::string_view text, std::string& code);

}  // namespace glvet
