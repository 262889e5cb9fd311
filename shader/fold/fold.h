// Constant folding of scalars, vectors and matrices, which gives what running the guarded code gives. Operands are well
// typed.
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

// Browsers fold some operations to another value than the code computes, and their value can decide a verdict.
enum class FoldRules : uint8_t { Running, Browser };

struct Folded {
  std::array<Scalar, 16> components{};  // only as many as the result's type has are set
  FoldRules rules{};
  FoldHazard hazard{};
  bool is_disputed = false;        // the other rules may give another value
  bool depends_on_device = false;  // the language lets devices differ, though that is no reason to warn
  uint32_t steps = 0;              // for the work budget
};

Folded fold_unary(Op op, ConstantView operand);
Folded fold_binary(Op op, ConstantView left, ConstantView right, TypeId result, FoldRules rules = FoldRules::Running);
Folded fold_constructor(TypeId result, std::span<const ConstantView> arguments);
// The overload must be one that `folds`.
Folded fold_builtin(const BuiltinOverload& overload, std::span<const ConstantView> arguments,
                    FoldRules rules = FoldRules::Running);

}  // namespace glvet
