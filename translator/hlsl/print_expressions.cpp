#include <cmath>

#include "assertion.h"
#include "hlsl/printer.h"
#include "hlsl/spelling.h"
#include "typing.h"

namespace glvet::hlsl {

Printer::Level Printer::level_of(Op op) {
  switch (op) {
    case Op::Add:
    case Op::Subtract: return Level::Sum;
    case Op::Multiply:
    case Op::Divide:
    case Op::Remainder: return Level::Product;
    case Op::ShiftLeft:
    case Op::ShiftRight: return Level::Shift;
    case Op::BitAnd: return Level::BitAnd;
    case Op::BitOr: return Level::BitOr;
    case Op::BitXor: return Level::BitXor;
    case Op::Equal:
    case Op::NotEqual: return Level::Equality;
    case Op::And: return Level::And;
    case Op::Or: return Level::Or;
    default: return Level::Order;
  }
}

// In parentheses if it binds less tightly than `least`.
void Printer::expression(ExprId id, Level least) {
  const Expr& expr = tree_[id];
  switch (expr.kind) {
    case ExprKind::Constant: return constant(id, least);
    case ExprKind::Variable:
      if (tree_[expr.variable()].storage == Storage::Uniform) return uniform(id);
      out() << namer_.variable(expr.variable());
      return;
    case ExprKind::Unary: return prefix(expr.op, expr.first, least);
    case ExprKind::Binary: return binary(expr, least);
    case ExprKind::Assign:
      expression(expr.first);
      out() << ' ' << spelling(expr.op) << "= ";
      return expression(tree_[expr.first].next);
    case ExprKind::Select: return select(expr, least);
    case ExprKind::Index:
    case ExprKind::Field:
    case ExprKind::Swizzle: return step(id);
    case ExprKind::Construct: return construct(expr, least);
    case ExprKind::Call:
      function_name(expr.function());
      arguments(expr.first);
      if (tree_[expr.type].is_array()) out() << ".v";
      return;
    case ExprKind::BuiltinCall: return builtin_call(expr, least);
    default: GLVET_UNREACHABLE();
  }
}

void Printer::constant(ExprId id, Level least) {
  const Type& whole = tree_.type_of(id);
  if (whole.is_scalar()) {
    const Scalar value = tree_.scalar_of(id);
    const Parentheses around(out(), least == Level::Postfix);
    return scalar(whole.base, value);
  }
  out() << basic_type_name(tree_[id].type);
  std::string_view separator = "(";
  for (const Scalar component : tree_.value_of(id)) {
    out() << std::exchange(separator, ", ");
    scalar(whole.base, component);
  }
  out() << ')';
}

void Printer::scalar(Base base, Scalar value) {
  if (base == Base::Float) {
    if (std::isfinite(value.as_float())) {
      out() << value.as_float() << 'f';
    } else {
      out() << "asfloat(" << value.bits << "u)";
    }
  } else if (base == Base::Bool) {
    out() << (value.as_bool() ? "true" : "false");
  } else if (base == Base::Uint) {
    out() << value.bits << 'u';
  } else if (value.as_int() == INT32_MIN) {
    out() << "(-2147483647 - 1)";
  } else {
    out() << value.as_int();
  }
}

void Printer::prefix(Op op, ExprId operand, Level least) {
  const Parentheses around(out(), least > Level::Unary);
  out() << spelling(op);
  expression(operand, Level::Postfix);
}

void Printer::binary(const Expr& expr, Level least) {
  const ExprId left = expr.first;
  const ExprId right = tree_[left].next;
  if (is_linear_product(tree_, expr)) {
    // Both are transposed, so they change places.
    out() << "mul(";
    expression(right);
    out() << ", ";
    expression(left);
    out() << ')';
  } else if (is_shift(expr.op)) {
    // HLSL would let an unsigned count, or a literal's 64 bits, decide what kind of shift this is.
    const Parentheses around(out(), least > Level::Shift);
    cast(expr.type, left, Level::Unary);
    out() << ' ' << spelling(expr.op) << ' ';
    cast(expr.type, right, Level::Unary);
  } else if (is_comparison(expr.op) && !tree_.type_of(left).is_scalar()) {
    equality(expr, least);
  } else {
    infix(expr.op == Op::Xor ? Op::NotEqual : expr.op, left, least);
  }
}

// The right operand is the left one's next sibling.
void Printer::infix(Op op, ExprId left, Level least) {
  const Level level = level_of(op);
  const auto tighter = static_cast<Level>(static_cast<uint8_t>(level) + 1);
  const Parentheses around(out(), least > level);
  expression(left, level);
  out() << ' ' << spelling(op) << ' ';
  expression(tree_[left].next, tighter);
}

void Printer::equality(const Expr& expr, Level least) {
  if (tree_.type_of(expr.first).is_vector()) {
    out() << (expr.op == Op::Equal ? "all(" : "any(");
    infix(expr.op, expr.first, Level::Select);
    out() << ')';
    return;
  }
  const uint32_t number = equality_helper(tree_[expr.first].type);
  const Parentheses around(out(), least > Level::Unary);
  out() << (expr.op == Op::Equal ? "_hequal" : "!_hequal") << number;
  arguments(expr.first);
}

void Printer::select(const Expr& expr, Level least) {
  const ExprId if_true = tree_[expr.first].next;
  const Parentheses around(out(), least > Level::Select);
  expression(expr.first, Level::Or);
  out() << " ? ";
  // A choice between two literals would have no definite type.
  if (expr.type == kInt && tree_[if_true].kind == ExprKind::Constant) {
    cast(kInt, if_true, Level::Or);
  } else {
    expression(if_true, Level::Or);
  }
  out() << " : ";
  expression(tree_[if_true].next);
}

void Printer::step(ExprId id) {
  if (is_uniform_place(id)) return uniform(id);
  const Expr& expr = tree_[id];
  const Type& base = tree_.type_of(expr.first);
  const ExprId index = tree_[expr.first].next;
  expression(expr.first, Level::Postfix);
  if (expr.kind == ExprKind::Field) {
    out() << '.' << namer_.field(base.structure, expr.payload);
  } else if (expr.kind == ExprKind::Swizzle) {
    out() << '.';
    for (uint32_t at = 0; at < tree_[expr.type].rows; ++at) out() << "xyzw"[expr.component(at)];
  } else if (base.is_vector() && tree_[index].kind == ExprKind::Constant) {
    out() << '.' << "xyzw"[tree_.scalar_of(index).bits % 4];
  } else {
    out() << '[';
    expression(index);
    out() << ']';
  }
}

void Printer::construct(const Expr& expr, Level least) {
  if (tree_[expr.type].is_aggregate()) {
    out() << '{';
    list(expr.first);
    out() << '}';
  } else if (!tree_[expr.first].next && tree_[expr.type].is_matrix() == tree_.type_of(expr.first).is_matrix()) {
    cast(expr.type, expr.first, least);
  } else {
    out() << basic_type_name(expr.type);
    arguments(expr.first);
  }
}

void Printer::cast(TypeId target, ExprId operand, Level least) {
  const Parentheses around(out(), least > Level::Unary);
  out() << '(' << basic_type_name(target) << ')';
  expression(operand, Level::Postfix);
}

void Printer::arguments(ExprId first) {
  out() << '(';
  list(first);
  out() << ')';
}

void Printer::list(ExprId first) {
  for (const ExprId operand : tree_.chain(first)) {
    if (operand != first) out() << ", ";
    expression(operand);
  }
}

}  // namespace glvet::hlsl
