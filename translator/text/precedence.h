// How tightly each operator binds, in GLSL and in the other languages of C's family.
#pragma once

#include <cstdint>

#include "nodes.h"

namespace glvet {

// From the loosest to the tightest.
// clang-format off
enum class Precedence : uint8_t {
  Comma, Assign, Select, Or, Xor, And, BitOr, BitXor, BitAnd, Equality, Relation, Shift, Sum, Product, Prefix, Postfix,
};
// clang-format on

// The least precedence that needs no parentheses on the right of a left-associative operator.
constexpr Precedence tighter(Precedence level) { return static_cast<Precedence>(static_cast<uint8_t>(level) + 1); }

constexpr Precedence precedence_of(Op op) {
  switch (op) {
    case Op::Multiply:
    case Op::Divide:
    case Op::Remainder: return Precedence::Product;
    case Op::Add:
    case Op::Subtract: return Precedence::Sum;
    case Op::ShiftLeft:
    case Op::ShiftRight: return Precedence::Shift;
    case Op::Less:
    case Op::Greater:
    case Op::LessEqual:
    case Op::GreaterEqual: return Precedence::Relation;
    case Op::Equal:
    case Op::NotEqual: return Precedence::Equality;
    case Op::BitAnd: return Precedence::BitAnd;
    case Op::BitXor: return Precedence::BitXor;
    case Op::BitOr: return Precedence::BitOr;
    case Op::And: return Precedence::And;
    case Op::Xor: return Precedence::Xor;
    case Op::Or: return Precedence::Or;
    case Op::PostIncrement:
    case Op::PostDecrement: return Precedence::Postfix;
    default: return Precedence::Prefix;
  }
}

// `expr` is an operation: Unary, Increment, Binary, Assign, Select or Comma.
constexpr Precedence precedence_of(const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::Comma: return Precedence::Comma;
    case ExprKind::Assign: return Precedence::Assign;
    case ExprKind::Select: return Precedence::Select;
    default: return precedence_of(expr.op);
  }
}

}  // namespace glvet
