// Constant folding of scalars, vectors and matrices, with the results that browsers give. Operands are well typed.
#pragma once

#include <array>
#include <span>

#include "builtins.h"
#include "nodes.h"

namespace glvet {

struct ConstantView {
  TypeId type;  // a scalar, vector or matrix
  const Scalar* components;
};

// Where the language leaves the result undefined, there is still a value, and a reason to warn.
enum class FoldHazard : uint8_t { None, DivisionByZero, NegativeRemainder, ShiftOutOfRange, OutsideDomain, Overflow };

struct Folded {
  std::array<Scalar, 16> components;  // only as many as the result's type has are set
  FoldHazard hazard;
};

Folded fold_unary(Op op, ConstantView operand);
Folded fold_binary(Op op, ConstantView left, ConstantView right, TypeId result);
Folded fold_constructor(TypeId result, std::span<const ConstantView> arguments);
// The overload must be one that `folds`.
Folded fold_builtin(const BuiltinOverload& overload, std::span<const ConstantView> arguments);

}  // namespace glvet
