#include "minify/code.h"

#include <algorithm>

namespace glvet::minifier {
namespace {

bool is_alphanumeric(char c) {
  const Piece piece{.lead = c};
  return piece.is_word() || piece.is_number();
}

size_t piece_length(std::string_view text) {
  if (text[0] == '#') return text.find('\n') + 1;
  if (!is_alphanumeric(text[0])) return 1;
  const bool is_number = Piece{.lead = text[0]}.is_number();
  size_t length = 1;
  for (; length < text.size(); ++length) {
    const char c = text[length];
    const bool is_exponent_sign = (c == '+' || c == '-') && text[length - 1] == 'e';
    if (!is_alphanumeric(c) && !(is_number && (c == '.' || is_exponent_sign))) break;
  }
  return length;
}

}  // namespace

Pieces Spellings::cut(std::string_view text) {
  Pieces pieces(1);
  pieces.reserve(text.size() / 2);
  for (bool follows_space = false; !text.empty();) {
    const bool is_space = text[0] == ' ' || text[0] == '\n';
    const size_t length = is_space ? 1 : piece_length(text);
    if (!is_space) pieces.push_back({names_.intern(text.substr(0, length)), text[0], follows_space});
    follows_space = is_space;
    text.remove_prefix(length);
  }
  pieces.emplace_back();
  return pieces;
}

std::string Spellings::join(const Pieces& pieces) const {
  std::string text;
  for (const Piece& piece : pieces) {
    const char last = text.empty() ? '\n' : text.back();
    const bool repeats_sign = piece.follows_space && piece.lead == last && (last == '+' || last == '-');
    if (repeats_sign || (is_alphanumeric(last) && is_alphanumeric(piece.lead))) text += ' ';
    text += names_[piece.text];
  }
  return text;
}

Piece Spellings::piece(std::string text) {
  const uint32_t count = names_.size();
  const char lead = text[0];
  const NameId name = names_.intern(copies_.emplace_front(std::move(text)));
  if (name.index < count) copies_.pop_front();
  return {name, lead};
}

void close_gaps(Pieces& pieces) {
  const auto last = pieces.end() - 1;
  pieces.erase(std::remove_if(pieces.begin() + 1, last, [](const Piece& piece) { return !piece.text; }), last);
}

}  // namespace glvet::minifier
