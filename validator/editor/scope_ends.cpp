#include "editor/scope_ends.h"

#include <algorithm>

#include "known_names.h"

namespace glvet::editor {
namespace {

bool is_keyword_token(Token token, NameId keyword) {
  return token.kind == TokenKind::Identifier && token.name() == keyword;
}

// For each `(` and `{`, the index of the token that closes it, or else of End.
std::vector<uint32_t> partners_of(std::span<const Token> tokens) {
  using enum TokenKind;
  const auto end = static_cast<uint32_t>(tokens.size() - 1);
  std::vector<uint32_t> partners(tokens.size(), end);
  std::vector<uint32_t> open;
  for (uint32_t at = 0; at < end; ++at) {
    const TokenKind kind = tokens[at].kind;
    if (kind == LeftBrace || kind == LeftParen) open.push_back(at);
    if ((kind == RightBrace || kind == RightParen) && !open.empty()) {
      partners[open.back()] = at;
      open.pop_back();
    }
  }
  return partners;
}

// For each token, the index of the `;` or `}` that ends the statement from there on. Going backwards makes it one pass.
std::vector<uint32_t> statement_ends_of(std::span<const Token> tokens, std::span<const uint32_t> partners) {
  using enum TokenKind;
  const auto end = static_cast<uint32_t>(tokens.size() - 1);
  std::vector<uint32_t> statement_ends(tokens.size() + 1, end);
  for (uint32_t at = end; at-- > 0;) {
    const TokenKind kind = tokens[at].kind;
    uint32_t last = statement_ends[(kind == LeftParen ? partners[at] : at) + 1];
    if (kind == LeftBrace) last = partners[at];
    if (kind == Semicolon || kind == RightBrace) last = at;
    const bool has_second_part = is_keyword_token(tokens[at], known_name("do")) ||
                                 (is_keyword_token(tokens[at], known_name("if")) && last < end &&
                                  is_keyword_token(tokens[last + 1], known_name("else")));
    statement_ends[at] = has_second_part ? statement_ends[last + 1] : last;
  }
  return statement_ends;
}

}  // namespace

ScopeEnds::ScopeEnds(std::span<const Token> tokens, const SourceMap& sources) : source_size_(sources.source_size()) {
  using enum TokenKind;
  const std::vector<uint32_t> partners = partners_of(tokens);
  const std::vector<uint32_t> statement_ends = statement_ends_of(tokens, partners);
  std::vector<uint32_t> open;  // for each open bracket, the token that ends its scope
  for (uint32_t at = 0; at < tokens.size(); ++at) {
    const TokenKind kind = tokens[at].kind;
    // What parentheses declare, for a function or a loop, lasts through the body after them.
    if (kind == LeftBrace || kind == LeftParen) open.push_back(kind == LeftBrace ? partners[at] : statement_ends[at]);
    if (open.empty()) continue;
    if (kind == RightBrace || kind == RightParen) open.pop_back();
    if (kind != Identifier) continue;
    const TokenKind before = tokens[at - 1].kind;
    if (before == Identifier || before == Comma || before == RightBracket || before == RightBrace) {
      const Token last = tokens[open.back()];
      ends_.push_back(uint64_t{tokens[at].where.raw} << 32 |
                      (last.kind == End ? source_size_ : sources.position_of(last.where)));
    }
  }
  std::sort(ends_.begin(), ends_.end());
}

uint32_t ScopeEnds::of(Location where) const {
  const auto found = std::ranges::lower_bound(ends_, uint64_t{where.raw} << 32);
  return found != ends_.end() && *found >> 32 == where.raw ? static_cast<uint32_t>(*found) : source_size_;
}

}  // namespace glvet::editor
