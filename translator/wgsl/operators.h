// Rewrites the operations that WGSL lacks for their operands' types, for the pass in expressions.cpp.
//   before:  m / s                  v & 1                 v << n                 -u           modf(x, whole)
//   after:   a helper, by column    v & ivec2(1)          v << uvec2(uint(n))    0u - u       a helper
#pragma once

#include <map>

#include "lower/helper.h"

namespace glvet::wgsl {

class OperatorFitter {
 public:
  explicit OperatorFitter(lower::Lowering& lowering) : lowering_(lowering) {}

  // A quick test, which most nodes fail.
  static bool may_need_work(const Tree& tree, const Expr& expr) {
    if (expr.op == Op::None) return expr.has_effects && calls_builtin(expr, BuiltinFunction::Modf);
    return expr.op <= Op::Negate || (expr.op >= Op::ShiftLeft && expr.op <= Op::BitXor) || tree[expr.type].is_matrix();
  }
  // Its operands need no such work.
  void fit(ExprId id);

 private:
  void fit_unary(ExprId id);
  void fit_matrix(ExprId id);
  void convert(ExprId id, TypeId type);
  FunctionId by_column(const Expr& operation);
  FunctionId modf_for(TypeId type);

  lower::Lowering& lowering_;
  Tree& tree_ = lowering_.tree;
  Builder build_{tree_};
  std::map<uint32_t, FunctionId> helpers_;
};

}  // namespace glvet::wgsl
