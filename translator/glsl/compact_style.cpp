#include "glsl/compact_style.h"

#include <charconv>
#include <cmath>

namespace glvet {
namespace {

// Even a lowp int holds two digits.
constexpr float kFirstLongInteger = 100;

// digits * 10^exponent
struct Decimal {
  std::string digits;
  int exponent = 0;
};

Decimal shortest_decimal(float magnitude) {
  std::array<char, 24> buffer{};
  char* const end = std::to_chars(buffer.data(), &buffer.back(), magnitude, std::chars_format::scientific).ptr;
  Decimal number;
  const char* at = buffer.data();
  for (; *at != 'e'; ++at) {
    if (*at != '.') number.digits += *at;
  }
  std::from_chars(at + (at[1] == '+' ? 2 : 1), end, number.exponent);
  number.exponent -= static_cast<int>(number.digits.size()) - 1;
  return number;
}

std::string shortest_spelling(Decimal number) {
  const auto places = static_cast<size_t>(number.exponent < 0 ? -number.exponent : 0);
  const auto zeros = static_cast<size_t>(number.exponent > 0 ? number.exponent : 0);
  std::string& text = number.digits;
  const size_t padding = places > text.size() ? places - text.size() : 0;
  if (const std::string power = 'e' + std::to_string(number.exponent); power.size() <= zeros + padding) {
    return text + power;
  }
  text.append(zeros, '0').insert(0, padding, '0');
  return text.insert(text.size() - places, 1, '.');
}

// Whether two tokens that end and start with these would read as one.
bool would_join(char last, char next) {
  return (is_word_character(last) && is_word_character(next)) || (last == next && (last == '+' || last == '-'));
}

}  // namespace

std::string short_float(float number, bool is_converted) {
  const float magnitude = std::fabs(number);
  const bool is_negative = std::signbit(number);
  std::string text;
  if (magnitude < kFirstLongInteger && magnitude == std::floor(magnitude)) {
    text = std::to_string(static_cast<int>(magnitude));
    // There is no integer -0.
    if (!is_converted || (is_negative && magnitude == 0)) text += '.';
  } else {
    text = shortest_spelling(shortest_decimal(magnitude));
  }
  return is_negative ? '-' + text : text;
}

void append_without_spaces(std::string_view text, std::string& code) {
  bool follows_space = false;
  bool in_directive = false;
  for (const char c : text) {
    in_directive |= c == '#';
    if (!in_directive && (c == ' ' || c == '\n')) {
      follows_space = true;
      continue;
    }
    if (follows_space && !code.empty() && would_join(code.back(), c)) code += ' ';
    code += c;
    follows_space = false;
    in_directive &= c != '\n';
  }
}

}  // namespace glvet
