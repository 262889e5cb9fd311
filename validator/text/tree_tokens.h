#pragma once

#include <string_view>

#include "check/context.h"
#include "preprocess/preprocessor.h"
#include "syntax/parser.h"
#include "syntax/syntax_builder.h"

namespace glvet {

// The text form's words and parentheses. After the first error there are no more tokens, so every loop ends.
class TreeTokens {
 public:
  TreeTokens(Preprocessor& preprocessor, Context& context, SyntaxBuilder& builder);

  bool failed() const { return context_.diagnostics.has_errors(); }
  // Reports that the next token is not what the form has here.
  void expected(Expectation what);

  Token peek() const { return token_; }
  bool at(TokenKind kind) const { return token_.kind == kind; }
  bool at(WordRole role) const { return role_ == role; }
  // Whether the list has another item.
  bool more() const { return !at(TokenKind::RightParen) && !at(TokenKind::End); }
  std::string_view text() const;

  Token take();
  bool take(TokenKind kind);
  bool take(std::string_view word);
  // An identifier, a tag, or both: `x`, `:1`, `x:2`.
  Token take_name();
  Token take_integer();

  // Each bracket counts toward the depth, which bounds the reader's recursion.
  void open();
  void close();

 private:
  Preprocessor& preprocessor_;
  Context& context_;
  SyntaxBuilder& builder_;
  Token token_{};
  WordRole role_{};
  uint32_t depth_ = 0;
};

}  // namespace glvet
