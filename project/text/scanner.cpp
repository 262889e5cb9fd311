#include "scanner.h"

#include <algorithm>

namespace project {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_in_word(char c) { return is_digit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }
bool ends_line(char c) { return c == '\n' || c == '\r'; }

// Each of these gives the length of what starts the text, or 0.
size_t splice_length(std::string_view text) {
  if (text.size() < 2 || text[0] != '\\' || !ends_line(text[1])) return 0;
  return text.starts_with("\\\r\n") ? 3 : 2;
}

size_t comment_length(std::string_view text) {
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (!text.starts_with("//")) return 0;
  size_t end = 2;
  while (end < text.size() && !ends_line(text[end])) end += std::max<size_t>(splice_length(text.substr(end)), 1);
  return end;
}

size_t directive_length(std::string_view text) {
  size_t end = 0;
  while (end < text.size() && !ends_line(text[end])) {
    const std::string_view rest = text.substr(end);
    end += std::max({splice_length(rest), comment_length(rest), size_t{1}});
  }
  return end;
}

// Whether two tokens that stood apart would read as something else together.
bool would_join(char last, char first) {
  constexpr std::string_view kOperators = "+-*/%<>=!&|^#";
  const auto is_operand = [](char c) { return is_in_word(c) || c == '.'; };
  if (is_operand(last) && is_operand(first)) return true;
  const bool starts_operand = last == '=' && (first == '-' || first == '!');
  return !starts_operand && kOperators.find(last) != std::string_view::npos &&
         kOperators.find(first) != std::string_view::npos;
}

// In a directive every gap stays, as `#define F (x)` is not `#define F(x)`.
void append_compactly(Scanner scanner, const char* last_end, bool keeps_gaps, std::string& out) {
  while (const Token token = scanner.next()) {
    // A backslash at the end of a line is no gap: it may even split a word.
    std::string_view gap(last_end, static_cast<size_t>(token.text.data() - last_end));
    while (const size_t splice = splice_length(gap)) gap.remove_prefix(splice);
    last_end = token.text.data() + token.text.size();
    if (token.kind == Token::Directive) {
      out += out.empty() || out.back() == '\n' ? "#" : "\n#";
      Scanner inside(token);
      append_compactly(inside, inside.rest().data(), true, out);
      out += '\n';
      continue;
    }
    if (!gap.empty() && !out.empty() && (keeps_gaps || would_join(out.back(), token.text.front()))) out += ' ';
    out += token.text;
  }
}

}  // namespace

void Scanner::skip_blanks() {
  while (!rest_.empty()) {
    const char first = rest_.front();
    const bool is_blank = first == ' ' || (first >= '\t' && first <= '\r');
    const size_t length = is_blank ? 1 : std::max(splice_length(rest_), comment_length(rest_));
    if (length == 0) return;
    starts_line_ = starts_line_ || ends_line(first);
    rest_.remove_prefix(length);
  }
}

Token Scanner::next() {
  skip_blanks();
  if (rest_.empty()) return {Token::End, rest_};
  Token::Kind kind = Token::Mark;
  size_t length = 1;
  if (rest_.front() == '#' && starts_line_) {
    kind = Token::Directive;
    length = directive_length(rest_);
  } else if (is_in_word(rest_.front())) {
    kind = is_digit(rest_.front()) ? Token::Number : Token::Word;
    while (length < rest_.size() && (is_in_word(rest_[length]) || (kind == Token::Number && rest_[length] == '.'))) {
      ++length;
    }
  }
  const Token token = {kind, rest_.substr(0, length)};
  rest_.remove_prefix(length);
  starts_line_ = false;
  return token;
}

bool Scanner::take(std::string_view text) {
  Scanner ahead = *this;
  if (ahead.next().text != text) return false;
  *this = ahead;
  return true;
}

std::string_view Scanner::rest() {
  skip_blanks();
  return rest_;
}

int nesting_change(const Token& directive) {
  if (directive.kind != Token::Directive) return 0;
  const std::string_view name = Scanner(directive).next().text;
  return name == "if" || name == "ifdef" || name == "ifndef" ? 1 : name == "endif" ? -1 : 0;
}

std::string_view find_word(std::string_view text, std::string_view word) {
  if (text.find(word) == std::string_view::npos) return {};
  Scanner scanner(text);
  while (const Token token = scanner.next()) {
    if (token.text == word) return token.text;
  }
  return {};
}

std::string_view version_line(std::string_view text) {
  const Token first = Scanner(text).next();
  return first.kind == Token::Directive && Scanner(first).take("version") ? first.text : std::string_view();
}

std::string without_blanks(std::string_view text) {
  std::string out;
  append_compactly(Scanner(text), text.data(), false, out);
  return out;
}

}  // namespace project
