// Writes each float with the same digits in the fewest characters.
//   before:  0.5  1000.0  1e-05  vec2(1.0, -2.0)
//   after:   .5   1e3     1e-5   vec2(1,-2)
#include <charconv>

#include "minify/code.h"

namespace glvet::minifier {
namespace {

// digits * 10^exponent, with no zero at either end of the digits.
struct Decimal {
  std::string digits;
  int exponent = 0;
};

Decimal read_decimal(std::string_view text) {
  Decimal number;
  if (const size_t mark = text.find('e'); mark != std::string_view::npos) {
    std::from_chars(text.data() + mark + (text[mark + 1] == '+' ? 2 : 1), text.data() + text.size(), number.exponent);
    text = text.substr(0, mark);
  }
  bool is_fraction = false;
  for (const char c : text) {
    number.exponent -= is_fraction ? 1 : 0;
    is_fraction |= c == '.';
    if (c != '.' && (c != '0' || !number.digits.empty())) number.digits += c;
  }
  for (; number.digits.ends_with('0'); number.digits.pop_back()) ++number.exponent;
  return number;
}

std::string shortest(const Decimal& number) {
  if (number.digits.empty()) return "0.";
  std::string plain = number.digits;
  const auto places = static_cast<size_t>(number.exponent < 0 ? -number.exponent : 0);
  if (number.exponent > 0) plain.append(static_cast<size_t>(number.exponent), '0');
  if (places > plain.size()) plain.insert(0, places - plain.size(), '0');
  plain.insert(plain.size() - places, 1, '.');
  std::string scientific = number.digits + 'e' + std::to_string(number.exponent);
  return scientific.size() < plain.size() ? scientific : plain;
}

bool is_float(std::string_view number) {
  return number.find_first_of(".e") != std::string_view::npos && number.find('x') == std::string_view::npos;
}

// There is no integer -0.
bool is_whole_argument(const Piece* piece, std::string_view text) {
  const char before = piece[piece[-1].lead == '-' && text != "0." ? -2 : -1].lead;
  return (before == '(' || before == ',') && (piece[1].lead == ')' || piece[1].lead == ',');
}

}  // namespace

void shorten_literals(Pieces& pieces, Spellings& spellings) {
  constexpr size_t kLongestInteger = 2;  // even a lowp int holds two digits
  std::vector<bool> converts(1);         // for each open parenthesis: is it a constructor's?
  for (size_t at = 1; at < pieces.size(); ++at) {
    Piece& piece = pieces[at];
    if (piece.lead == '(') converts.push_back(static_cast<bool>(word(pieces[at - 1].text).type));
    if (piece.lead == ')') converts.pop_back();
    if (!piece.is_number() || !is_float(spellings[piece])) continue;
    std::string text = shortest(read_decimal(spellings[piece]));
    const bool is_small_integer = text.back() == '.' && text.size() <= kLongestInteger + 1;
    if (converts.back() && is_small_integer && is_whole_argument(&piece, text)) text.pop_back();
    piece = spellings.piece(std::move(text));
  }
}

}  // namespace glvet::minifier
