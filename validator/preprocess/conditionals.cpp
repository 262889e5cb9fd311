// #if, #ifdef, #ifndef, #elif, #else and #endif.
#include "directive_reader.h"
#include "known_names.h"

namespace glvet {

// Obeys a conditional directive. False if it is some other directive.
bool DirectiveReader::obey_conditional(Token directive) {
  switch (directive.kind == TokenKind::Identifier ? directive.value : 0) {
    case known_name("if").index:
    case known_name("ifdef").index:
    case known_name("ifndef").index: read_if(directive); return true;
    case known_name("elif").index:
    case known_name("else").index:
      if (has_open_conditional(directive)) read_alternative(directive);
      return true;
    case known_name("endif").index:
      if (has_open_conditional(directive)) read_endif(directive);
      return true;
    default: return false;
  }
}

bool DirectiveReader::has_open_conditional(Token directive) {
  if (conditionals_.empty()) report(Diag::UnmatchedConditional, directive, {directive.name()});
  return !conditionals_.empty();
}

void DirectiveReader::read_if(Token directive) {
  const bool is_nested_in_inactive = is_skipping();
  const bool is_active =
      !is_nested_in_inactive &&
      (directive.name() == known_name("if") ? read_condition(directive) : read_defined_test(directive));
  conditionals_.push_back({directive, {}, is_nested_in_inactive, is_active, is_active});
}

void DirectiveReader::read_alternative(Token directive) {
  Conditional& conditional = conditionals_.back();
  if (conditional.is_nested_in_inactive) return;
  if (conditional.else_at) {
    report(Diag::BranchAfterElse, directive, {directive.name()});
    workspace_.report(Diag::ElseIsHere, conditional.else_at);
    return;
  }
  const bool is_else = directive.name() == known_name("else");
  if (is_else) {
    conditional.else_at = directive.where;
    expect_end(workspace_.lexer.next(), directive);
  }
  conditional.is_active = !conditional.has_been_active && (is_else || read_condition(directive));
  if (conditional.is_active) conditional.has_been_active = true;
}

void DirectiveReader::read_endif(Token directive) {
  conditionals_.pop_back();
  expect_end(workspace_.lexer.next(), directive);
}

bool DirectiveReader::read_condition(Token directive) {
  expander_.reset(true);
  Token token = expander_.next();
  const std::optional<int32_t> value = evaluator_.evaluate(token, ExpressionEvaluator::Use::Condition);
  expander_.abandon();
  return value && expect_end(token, directive) && *value != 0;
}

bool DirectiveReader::read_defined_test(Token directive) {
  const Token name = workspace_.lexer.next();
  if (!expect_macro_name(name)) return false;
  expect_end(workspace_.lexer.next(), directive);
  return static_cast<bool>(workspace_.macros.test(name.name())) == (directive.name() == known_name("ifdef"));
}

}  // namespace glvet
