#include "optimizer/usage.h"

#include "walk.h"

namespace glvet {

Usage::Usage(const Shader& shader, const TranslateOptions& options)
    : tree_(shader.tree), variables_(tree_.variables.size()), functions_(tree_.functions.size()) {
  for (const FunctionId id : shader.functions) {
    OfFunction& function = functions_[id.index];
    for (const VariableId parameter : tree_.parameters(id)) function.is_pure &= !tree_[parameter].is_copied_out();
    for_each_stmt(tree_, tree_[id].body, [&](StmtId at) {
      const Stmt& stmt = tree_[at];
      if (stmt.kind == StmtKind::Discard || (stmt.is_loop() && options.loop_budget != 0)) function.is_pure = false;
      if (stmt.expr) count(stmt.expr, function);
      if (stmt.step) count(stmt.step, function);
    });
  }
}

void Usage::count(ExprId id, OfFunction& within) {
  const Expr& expr = tree_[id];
  if (expr.kind == ExprKind::Variable) ++variables_[expr.payload].mentions;
  if (expr.kind == ExprKind::Call) {
    ++functions_[expr.payload].calls;
    within.is_pure &= functions_[expr.payload].is_pure;
  }
  for_each_target(tree_, expr, [&](VariableId target) {
    ++variables_[target.index].writes;
    within.is_pure &= !tree_[target].is_global;
  });
  for (const ExprId operand : tree_.operands(id)) count(operand, within);
}

bool Usage::has_inert_operands(ExprId id) const {
  if (!tree_[id].has_effects) return true;
  for (const ExprId operand : tree_.operands(id)) {
    if (!is_inert(operand)) return false;
  }
  return true;
}

}  // namespace glvet
