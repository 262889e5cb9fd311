#include "expression.h"

#include "assertion.h"
#include "known_names.h"

namespace glvet {
namespace {

using enum TokenKind;

constexpr uint8_t kLowestPrecedence = 1;  // a parenthesis on the stack has less
constexpr uint8_t kUnaryPrecedence = 11;

// 0 for anything but a binary operator.
uint8_t binary_precedence(TokenKind kind) {
  // clang-format off
  switch (kind) {
    case BarBar: return 1;
    case AndAnd: return 2;
    case Bar: return 3;
    case Caret: return 4;
    case Ampersand: return 5;
    case EqualEqual: case NotEqual: return 6;
    case Less: case Greater: case LessEqual: case GreaterEqual: return 7;
    case ShiftLeft: case ShiftRight: return 8;
    case Plus: case Minus: return 9;
    case Star: case Slash: case Percent: return 10;
    default: return 0;
  }
  // clang-format on
}

// Arithmetic wraps and `>>` brings in zeros, as in browsers. A unary operator has a `left` of 0.
int32_t apply(TokenKind kind, int64_t left, int64_t right) {
  const auto wrap = [](auto value) { return static_cast<int32_t>(value); };
  // clang-format off
  switch (kind) {
    case BarBar: return wrap(left != 0 || right != 0);
    case AndAnd: return wrap(left != 0 && right != 0);
    case Bar: return wrap(left | right);
    case Caret: return wrap(left ^ right);
    case Ampersand: return wrap(left & right);
    case EqualEqual: return wrap(left == right);
    case NotEqual: return wrap(left != right);
    case Less: return wrap(left < right);
    case Greater: return wrap(left > right);
    case LessEqual: return wrap(left <= right);
    case GreaterEqual: return wrap(left >= right);
    case ShiftLeft: return wrap(static_cast<uint32_t>(left) << right);
    case ShiftRight: return wrap(static_cast<uint32_t>(left) >> right);
    case Plus: return wrap(left + right);
    case Minus: return wrap(left - right);
    case Star: return wrap(left * right);
    case Slash: return left / right > INT32_MAX ? INT32_MAX : wrap(left / right);
    case Percent: return wrap(left % right);
    case Bang: return wrap(right == 0);
    case Tilde: return wrap(~right);
    default: GLVET_UNREACHABLE();
  }
  // clang-format on
}

std::optional<Diag> fault_in(TokenKind kind, int32_t right) {
  if ((kind == Slash || kind == Percent) && right == 0) return Diag::DirectiveDivisionByZero;
  if ((kind == ShiftLeft || kind == ShiftRight) && (right < 0 || right > 31)) return Diag::DirectiveShiftRange;
  return std::nullopt;
}

}  // namespace

std::optional<int32_t> ExpressionEvaluator::evaluate(Token& token, Use use) {
  stack_.clear();
  short_circuits_ = 0;
  std::optional<int32_t> value = read_operand(token, use);
  while (value) {
    const uint8_t precedence = binary_precedence(token.kind);
    value = reduce(*value, precedence != 0 ? precedence : kLowestPrecedence);
    if (!value || (precedence == 0 && stack_.empty())) break;
    if (precedence != 0) {
      const bool short_circuits = token.kind == (*value != 0 ? BarBar : AndAnd);
      if (!push({token, *value, precedence, short_circuits})) return std::nullopt;
      token = input_.next();
      value = read_operand(token, use);
    } else if (token.kind == RightParen) {
      stack_.pop_back();
      token = input_.next();
    } else {
      return refuse(Diag::ExpectedDirectiveParen, token);
    }
  }
  return value;
}

bool ExpressionEvaluator::push(const Pending& pending) {
  if (stack_.size() == kMaxPendingOperators) {
    workspace_.halt(Diag::DirectiveTooDeep, pending.token.where, kMaxPendingOperators);
  }
  stack_.push_back(pending);
  if (pending.short_circuits) ++short_circuits_;
  return workspace_.spend(2, pending.token.where);
}

std::optional<int32_t> ExpressionEvaluator::read_operand(Token& token, Use use) {
  for (;; token = input_.next()) {
    const bool is_unary = token.kind == Plus || token.kind == Minus || token.kind == Bang || token.kind == Tilde;
    if (!is_unary && token.kind != LeftParen) break;
    if (!push({token, 0, is_unary ? kUnaryPrecedence : uint8_t{0}, false})) return std::nullopt;
  }
  const std::optional<int32_t> value = value_of(token, use);
  if (value) token = input_.next();
  return value;
}

std::optional<int32_t> ExpressionEvaluator::value_of(Token token, Use use) {
  switch (token.kind) {
    case IntLiteral:
    case Unsigned:
      if (use == Use::LineNumber && token.value > INT32_MAX) return refuse(Diag::LineNumberTooLarge, token);
      return static_cast<int32_t>(token.value);
    case HugeInt:
    case HugeUnsigned: return refuse(Diag::IntegerTooLarge, token);
    case Identifier:
    case Unexpandable:
      if (short_circuits_ > 0) return 0;
      if (token.name() == known_name("defined")) return refuse(Diag::MisplacedDefined, token);
      if (workspace_.is_desktop && use == Use::Condition) return 0;
      return refuse(Diag::UndefinedInDirective, token, {token.name()});
    default: return refuse(Diag::ExpectedDirectiveOperand, token);
  }
}

// Applies the waiting operators that bind at least as tightly as `precedence`.
std::optional<int32_t> ExpressionEvaluator::reduce(int32_t value, uint8_t precedence) {
  for (; !stack_.empty() && stack_.back().precedence >= precedence; stack_.pop_back()) {
    const Pending& pending = stack_.back();
    if (pending.short_circuits) --short_circuits_;
    const std::optional<Diag> fault = fault_in(pending.token.kind, value);
    if (fault && short_circuits_ == 0) return refuse(*fault, pending.token, {int64_t{value}});
    value = fault ? 0 : apply(pending.token.kind, pending.left, value);
  }
  return value;
}

std::nullopt_t ExpressionEvaluator::refuse(Diag kind, Token token, DiagArgs args) {
  if (token.where) workspace_.report(kind, token.where, args);
  return std::nullopt;
}

}  // namespace glvet
