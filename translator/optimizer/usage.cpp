#include "optimizer/usage.h"

#include "walk.h"

namespace glvet {

Usage::Usage(const Shader& shader, const TranslateOptions& options)
    : tree_(shader.tree), variables_(tree_.variables.size()), functions_(tree_.functions.size()) {
  Effects effects(shader, options.loop_budget != 0);
  for (const FunctionId id : shader.functions) {
    functions_[id.index].is_pure = effects.is_pure(id);
    for_each_expr(tree_, tree_[id].body, [this](ExprId expr) { count(expr); });
  }
}

void Usage::count(ExprId id) {
  const Expr& expr = tree_[id];
  if (expr.kind == ExprKind::Variable) ++variables_[expr.payload].mentions;
  if (expr.kind == ExprKind::Call) ++functions_[expr.payload].calls;
  for_each_target(tree_, expr, [&](VariableId target) { ++variables_[target.index].writes; });
}

bool Usage::has_inert_operands(ExprId id) const {
  if (!tree_[id].has_effects) return true;
  for (const ExprId operand : tree_.operands(id)) {
    if (!is_inert(operand)) return false;
  }
  return true;
}

}  // namespace glvet
