#include "verify/temporaries.h"

#include <algorithm>

namespace glvet {

TemporaryRanges::TemporaryRanges(const Shader& shader, Ranges& ranges) : shader_(shader), ranges_(ranges) {
  for (const FunctionId function : shader.functions) {
    for_each_stmt(tree_, tree_[function].body, [this](StmtId id) {
      if (tree_[id].kind == StmtKind::Declare && tree_[id].expr) note_store(tree_[id].variable(), tree_[id].expr);
    });
    for_each_expr(tree_, tree_[function].body, [this](ExprId id) { note_stores(id); });
  }
}

void TemporaryRanges::note_stores(ExprId id) {
  const Expr& expr = tree_[id];
  if (expr.kind == ExprKind::Assign) {
    const bool is_plain = expr.op == Op::None && tree_[expr.first].kind == ExprKind::Variable;
    note_store(tree_.root_variable(expr.first), is_plain ? tree_[expr.first].next : ExprId{});
  }
  if (expr.kind != ExprKind::Call) return;
  VariableId parameter = tree_[expr.function()].first_parameter;
  for (const ExprId argument : tree_.operands(id)) {
    note_store(parameter, argument);
    if (tree_[parameter].is_copied_out()) note_store(tree_.root_variable(argument), {});
    parameter = tree_[parameter].next;
  }
}

// With nothing `stored`, the count never runs out, and the variable stays unknown.
void TemporaryRanges::note_store(VariableId target, ExprId stored) {
  const Variable& variable = tree_[target];
  if (variable.name || variable.is_global || !tree_[variable.type].is_integer()) return;
  ++temporaries_[target.index].stores_left;
  if (stored) targets_[stored.index] = target;
}

void TemporaryRanges::pass(ExprId id) {
  const auto found = targets_.find(id.index);
  if (found == targets_.end()) return;
  const Variable& variable = tree_[found->second];
  const Range stored = ranges_.of(id);
  const bool may_narrow = variable.precision != Precision::None &&
                          (variable.precision < tree_[id].precision || tree_[id].precision == Precision::None);
  if (may_narrow && !stored.is_inside(capacity(shader_.version, tree_[variable.type].base, variable.precision))) return;
  auto& [stores_left, range] = temporaries_[found->second.index];
  range = {std::min(range.low, stored.low), std::max(range.high, stored.high)};
  if (--stores_left == 0) ranges_.assume(found->second, range);
}

}  // namespace glvet
