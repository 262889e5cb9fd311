// Splits GLSL as far as a bundler must, before any preprocessing. It judges nothing: the compiler does.
#pragma once

#include <string>
#include <string_view>

namespace project {

struct Token {
  enum Kind { End, Word, Number, Mark, Directive };

  explicit operator bool() const { return kind != End; }

  Kind kind = End;
  std::string_view text;  // A mark is one byte. A directive runs to the end of its line, with its comments.
};

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}
  // Reads a directive's tokens after the `#`.
  explicit Scanner(const Token& directive) : rest_(directive.text.substr(1)), starts_line_(false) {}

  // It passes over blanks and comments.
  Token next();
  // Passes over the next token if it is `text`.
  bool take(std::string_view text);
  // From the next token on.
  std::string_view rest();

 private:
  void skip_blanks();

  std::string_view rest_;
  bool starts_line_ = true;
};

// What a directive does to the depth of conditionals: 1, -1 or 0.
int nesting_change(const Token& directive);
// The first mention of a word outside comments and directives; empty if there is none.
std::string_view find_word(std::string_view text, std::string_view word);
// The `#version` line, if it is the first thing but blanks and comments; otherwise empty.
std::string_view version_line(std::string_view text);
// The same tokens and directives, without comments and needless blanks.
std::string without_blanks(std::string_view text);

}  // namespace project
