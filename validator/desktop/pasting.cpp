// The preprocessor's `##`. As in Mesa, a macro's arguments are expanded before they are pasted.
#include <string>

#include "preprocess/expander.h"

namespace glvet {
namespace {

std::string pasted_spelling(const SourceMap& sources, Token token) {
  const std::string_view text = sources.spelling(token.where);
  // A predefined macro's value has the place of its name.
  const bool is_predefined = token.kind == TokenKind::IntLiteral && !text.empty() && text.front() > '9';
  return is_predefined ? std::to_string(token.value) : std::string(text);
}

}  // namespace

// The lexer gives `##` as two stray characters.
void MacroTable::mark_pastes(Macro& macro) {
  const auto is_hash = [&](Token token) {
    return token.kind == TokenKind::BadCharacter && sources_.spelling(token.where) == "#";
  };
  for (size_t at = size_t{macro.first} + macro.parameter_count; at < tokens_.size(); ++at) {
    Token& first = tokens_[at];
    if (!is_hash(first)) continue;
    if (at + 1 == tokens_.size() || !is_hash(tokens_[at + 1]) || tokens_[at + 1].where.raw != first.where.raw + 1) {
      return diagnostics_.report(Diag::StrayHash, first.where, {"#"});
    }
    first.kind = tokens_[at + 1].kind = TokenKind::Paste;
    macro.pastes = true;
  }
}

// Makes `left` the token that the two spell.
bool Expander::paste(Token& left, Token right, uint32_t expansion) {
  SourceMap& sources = workspace_.sources;
  const std::string text = pasted_spelling(sources, left) + pasted_spelling(sources, right);
  const auto size = static_cast<uint32_t>(text.size());
  if (!workspace_.spend(size, left.where)) return false;
  workspace_.pasted_bytes += size + 1;
  if (workspace_.pasted_bytes > kMaxPastedBytes) {
    workspace_.halt(Diag::TooMuchMacroWork, left.where, kMaxPastedBytes);
    return false;
  }
  const uint32_t begin = sources.append(text);
  Lexer lexer(workspace_.names, sources, workspace_.diagnostics);
  lexer.reset(kMaxTokenLengthWebGL2);
  lexer.start(begin, begin + size);
  const Token pasted = lexer.next();
  left = {pasted.kind, sources.add_expanded_token(SourceMap::at(begin), expansion), pasted.value};
  return pasted.kind != TokenKind::End && pasted.kind != TokenKind::Hash && lexer.position() == begin + size;
}

bool Expander::copy_pasting(const Call& call, uint32_t expansion) {
  const std::span<const Token> body = workspace_.macros.body(workspace_.macros[call.macro]);
  size_t operand_start = scratch_.size();  // of what `##` would join to; an empty argument leaves nothing there
  bool is_well_formed = body.front().kind != TokenKind::Paste && body.back().kind != TokenKind::Paste;
  for (size_t at = 0; at < body.size() && is_well_formed; ++at) {
    Token token = body[at];
    if (token.kind == TokenKind::Paste) continue;
    std::span<const Token> tokens(&token, 1);
    if (token.kind == TokenKind::Parameter) {
      const Argument argument = arguments_[call.first_argument + token.value];
      tokens = std::span(outputs_).subspan(argument.begin, argument.end - argument.begin);
      if (!workspace_.spend(argument.end - argument.begin, call.where)) return false;
    } else {
      token.where = workspace_.sources.add_expanded_token(token.where, expansion);
    }
    if (at == 0 || body[at - 1].kind != TokenKind::Paste) {
      operand_start = scratch_.size();
    } else if (scratch_.size() > operand_start && !tokens.empty()) {
      is_well_formed = paste(scratch_.back(), tokens.front(), expansion);
      tokens = tokens.subspan(1);
    }
    scratch_.insert(scratch_.end(), tokens.begin(), tokens.end());
  }
  if (!is_well_formed) {
    workspace_.report(Diag::InvalidPaste, call.where);
    workspace_.halt();
  }
  return is_well_formed;
}

}  // namespace glvet
