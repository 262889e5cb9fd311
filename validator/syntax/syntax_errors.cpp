#include "syntax/syntax_errors.h"

#include <string>
#include <vector>

#include "preprocess/text_scanner.h"
#include "syntax/operand_text.h"

namespace glvet {
namespace {

// A missing `;` shows only at the next line's first token, but belongs at the end of the line before.
bool report_missing_semicolon(const SyntaxError& error, Tree& tree, const SourceMap& sources,
                              Diagnostics& diagnostics) {
  const bool starts_statement = error.token.kind == TokenKind::Identifier || error.token.kind == TokenKind::RightBrace;
  if (!error.expected.starts_with("';'") || !starts_statement || !error.previous) return false;
  const uint32_t next = sources.position_of(error.token.where);
  // The last token may have come from a macro, whose call can go on past its name.
  TextScanner scanner(tree, sources, sources.position_of(error.previous));
  Location last{};
  uint32_t end = 0;
  bool has_new_line = false;
  for (Token token = scanner.next();
       token.kind != TokenKind::End && token.kind != TokenKind::Hash && sources.position_of(token.where) < next;
       token = scanner.next()) {
    has_new_line = token.kind == TokenKind::Newline;
    if (has_new_line) continue;
    last = token.where;
    end = scanner.position();
  }
  if (!last || !has_new_line) return false;
  diagnostics.report(Diag::MissingSemicolon, SourceMap::at(end), {sources.spelling(last)});
  diagnostics.propose(end, end, ";");
  return true;
}

const Expr& last_leaf(const Tree& tree) {
  ExprId id{tree.exprs.size() - 1};
  while (tree[id].first) --id.index;
  return tree[id];
}

// None unless the last statement that the parser began is a function's head. Only its parameters are younger.
StmtId last_function_head(const Tree& tree) {
  StmtId id{tree.stmts.size() - 1};
  while (tree[id].kind == StmtKind::Declaration || tree[id].kind == StmtKind::Declarator) --id.index;
  return tree[id].kind == StmtKind::Function && !tree[id].body ? id : StmtId{};
}

// Each `}` after a missing one closes the wrong `{`, which shows where it is indented less than that one's line.
Location likeliest_unclosed(const SyntaxError& error, Tree& tree, const SourceMap& sources) {
  struct Open {
    Location where;
    uint32_t indent;
  };
  const uint32_t end = sources.position_of(error.token.where);
  TextScanner scanner(tree, sources, sources.position_of(error.open_brace));
  scanner.next();
  std::vector<Open> open;
  uint32_t line_start = 0;  // 0 after the line's first token
  uint32_t indent = 0;
  for (Token token = scanner.next(); token.kind != TokenKind::End; token = scanner.next()) {
    const uint32_t position = sources.position_of(token.where);
    if (position >= end) break;
    if (token.kind == TokenKind::Hash) scanner.skip_line();
    if (token.kind == TokenKind::Hash || token.kind == TokenKind::Newline) {
      line_start = scanner.position();
      continue;
    }
    if (line_start != 0) indent = position - line_start;
    if (token.kind == TokenKind::LeftBrace) open.push_back({token.where, indent});
    if (token.kind == TokenKind::RightBrace && !open.empty()) {
      if (line_start != 0 && indent < open.back().indent) return open.back().where;
      open.pop_back();
    }
    line_start = 0;
  }
  return error.open_brace;
}

}  // namespace

void explain_cast(const Expr& type, const SourceMap& sources, Diagnostics& diagnostics) {
  if (type.kind != ExprKind::TypeName || !type.parenthesized) return;
  const std::string_view keyword = sources.spelling(type.where);
  diagnostics.report(Diag::NoteNoCasts, type.where, {keyword});
  const OperandText text(sources);
  const uint32_t position = sources.position_of(type.where);
  const uint32_t open = text.before_blanks(position) - 1;
  const uint32_t close = text.after_blanks(position + static_cast<uint32_t>(keyword.size()));
  if (text[open] != '(' || text[close] != ')') return;
  const uint32_t begin = text.after_blanks(close + 1);
  const uint32_t end = text.end_of_operand(text[begin] == '-' ? begin + 1 : begin);
  if (end == 0) return;
  const std::string operand(text.between(begin, end));
  const bool has_parentheses = text[begin] == '(' && text.end_of_brackets(begin) == end;
  diagnostics.propose(open, end, std::string(keyword) + (has_parentheses ? operand : "(" + operand + ")"));
}

void report_syntax_error(const SyntaxError& error, Tree& tree, const SourceMap& sources, Diagnostics& diagnostics) {
  const Token token = error.token;
  const bool follows_parenthesis = sources.spelling(error.previous) == ")";
  const Expr& leaf = last_leaf(tree);
  const bool follows_cast = follows_parenthesis && leaf.kind == ExprKind::TypeName && leaf.parenthesized;
  if (!follows_cast && report_missing_semicolon(error, tree, sources, diagnostics)) return;
  const bool is_nested_function = follows_parenthesis && token.kind == TokenKind::LeftBrace && error.open_brace &&
                                  error.expected == "';'" && last_function_head(tree);
  if (token.kind == TokenKind::End) {
    const std::string_view missing = error.open_brace ? "'}'" : error.expected.empty() ? "more" : error.expected;
    diagnostics.report(Diag::UnexpectedEnd, token.where, {missing});
  } else if (is_nested_function) {
    diagnostics.report(Diag::NestedFunction, token.where, {tree[last_function_head(tree)].name()});
  } else if (error.expected.empty()) {
    diagnostics.report(Diag::UnexpectedToken, token.where, {sources.spelling(token.where)});
  } else {
    diagnostics.report(Diag::ExpectedToken, token.where, {error.expected, sources.spelling(token.where)});
  }
  if (follows_cast) explain_cast(leaf, sources, diagnostics);
  if (is_nested_function || (error.open_brace && token.kind == TokenKind::End)) {
    diagnostics.report(Diag::NoteUnclosedBrace, likeliest_unclosed(error, tree, sources));
  }
}

}  // namespace glvet
