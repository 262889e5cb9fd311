// The part of Ranges that bounds `i` in the body of `for (int i = 0; i < 8; ++i)` and its like.
#include <algorithm>

#include "passes/ranges.h"

namespace glvet {
namespace {

bool is_variable(const Expr& expr, VariableId variable) {
  return expr.kind == ExprKind::Variable && expr.variable() == variable;
}

// The integer that a loop's step writes, if no function that the body calls can reach it.
VariableId stepped_variable(const Tree& tree, const Stmt& loop) {
  const Expr& step = tree[loop.step];
  if (step.kind != ExprKind::Increment && step.kind != ExprKind::Assign) return {};
  const Expr& target = tree[step.first];
  const bool fits = target.kind == ExprKind::Variable && (target.type == kInt || target.type == kUint);
  return fits && !tree[target.variable()].is_global ? target.variable() : VariableId{};
}

// What a step adds; 0 if that is not a constant.
int64_t stride(const Tree& tree, const Expr& step) {
  if (step.kind == ExprKind::Increment) return step.op == Op::PreIncrement || step.op == Op::PostIncrement ? 1 : -1;
  const ExprId amount = tree[step.first].next;
  if (tree[amount].kind != ExprKind::Constant) return 0;
  const Scalar scalar = tree.scalar_of(amount);
  const int64_t value = step.type == kInt ? scalar.as_int() : int64_t{scalar.bits};
  if (step.op == Op::Add) return value;
  return step.op == Op::Subtract ? -value : 0;
}

ExprId first_value(const Tree& tree, const Stmt& start, VariableId counter) {
  if (start.kind == StmtKind::Declare) return start.variable() == counter ? start.expr : ExprId{};
  const Expr& assignment = tree[start.expr];
  if (assignment.kind != ExprKind::Assign || assignment.op != Op::None) return {};
  return is_variable(tree[assignment.first], counter) ? tree[assignment.first].next : ExprId{};
}

// The `a` of `a && b`, or of `a ? b : false`.
ExprId first_conjunct(const Tree& tree, ExprId test) {
  const auto is_false = [&](ExprId id) { return tree[id].kind == ExprKind::Constant && !tree.scalar_of(id).as_bool(); };
  while ((tree[test].kind == ExprKind::Binary && tree[test].op == Op::And) ||
         (tree[test].kind == ExprKind::Select && is_false(tree.operand(test, 2)))) {
    test = tree[test].first;
  }
  return test;
}

// Whether the expression can stay whole in a lowered loop's header.
bool is_plain(const Tree& tree, ExprId root) {
  bool holds = !tree[root].has_effects;
  for_each_expr(tree, root, [&](ExprId id) {
    const Expr& expr = tree[id];
    holds &= expr.kind != ExprKind::Comma && (expr.kind != ExprKind::Select || tree[expr.type].columns == 1) &&
             (expr.kind != ExprKind::Construct || !tree[expr.type].is_aggregate());
  });
  return holds;
}

}  // namespace

VariableId Ranges::enter_loop(StmtId id) {
  loops_.resize(tree_.stmts.size());
  variables_.resize(tree_.variables.size());
  if (loops_[id.index] == Counter::NotScanned) scan_writes(id);
  if (loops_[id.index] != Counter::Steady) return {};
  const VariableId counter = stepped_variable(tree_, tree_[id]);
  variables_[counter.index].range = counter_range(tree_[id], counter);
  return counter;
}

// One scan settles a loop and all that are inside it.
void Ranges::scan_writes(StmtId id) {
  const Stmt& stmt = tree_[id];
  if (stmt.other) scan_writes(stmt.other);
  count_writes(stmt.step);
  const VariableId counter = stepped_variable(tree_, stmt);
  const uint32_t writes_before = variables_[counter.index].writes;
  count_writes(stmt.expr);
  for (const StmtId child : tree_.chain(stmt.body)) scan_writes(child);
  loops_[id.index] = counter && variables_[counter.index].writes == writes_before ? Counter::Steady : Counter::Unsteady;
}

void Ranges::count_writes(ExprId id) {
  const Expr& expr = tree_[id];
  if (!expr.has_effects) return;
  VariableId parameter = expr.kind == ExprKind::Call ? tree_[expr.function()].first_parameter : VariableId{};
  // No built-in function writes an integer.
  bool is_target = expr.kind == ExprKind::Assign || expr.kind == ExprKind::Increment;
  for (const ExprId operand : tree_.operands(id)) {
    if (is_target || tree_[parameter].is_copied_out()) ++variables_[tree_.root_variable(operand).index].writes;
    count_writes(operand);
    parameter = tree_[parameter].next;
    is_target = false;
  }
}

std::optional<Range> Ranges::counter_range(const Stmt& loop, VariableId counter) const {
  const ExprId start = first_value(tree_, tree_[loop.other], counter);
  const Expr& test = tree_[first_conjunct(tree_, loop.expr)];
  if (!start || test.kind != ExprKind::Binary || !is_variable(tree_[test.first], counter)) return {};
  if (needs_plain_headers_ && !(is_plain(tree_, start) && is_plain(tree_, loop.expr))) return {};

  const Precision precision = tree_[counter].precision;
  const Range room = capacity(shader_.version, tree_.type_of(start).base, precision);
  const Range first = of(start);
  const Range bound = of_operand(tree_[test.first].next, precision, depth_);
  const int64_t step = stride(tree_, tree_[loop.step]);
  if (!first.is_inside(room) || !room.has(std::max(step, -step))) return {};

  // The step after the last iteration must not wrap round to a value that passes the test.
  if (step > 0 && (test.op == Op::Less || test.op == Op::LessEqual)) {
    const int64_t last = std::max(first.low, test.op == Op::Less ? bound.high - 1 : bound.high);
    if (room.has(last + step)) return Range{first.low, last};
  } else if (step < 0 && (test.op == Op::Greater || test.op == Op::GreaterEqual)) {
    const int64_t last = std::min(first.high, test.op == Op::Greater ? bound.low + 1 : bound.low);
    if (room.has(last + step)) return Range{last, first.high};
  }
  return {};
}

}  // namespace glvet
