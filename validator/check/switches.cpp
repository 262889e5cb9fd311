#include <algorithm>
#include <utility>
#include <vector>

#include "check/declarations.h"
#include "check/expressions.h"

namespace glvet {
namespace {

struct Label {
  uint64_t key;  // the value's bits, or kDefault
  uint32_t order;
  Location where;
};
constexpr uint64_t kDefault = UINT64_MAX;

void check_label(Context& context, const Stmt& label, TypeId selector, std::vector<Label>& labels) {
  uint64_t key = kDefault;
  if (label.expr) {
    const TypeId type = check_expression(context, label.expr, 1);
    const Expr& value = context.tree[label.expr];
    if (!type || !selector) return;
    if (type != selector || !value.is_constant) {
      context.report(Diag::CaseLabel, value.where, {selector, value.is_constant ? "a constant" : "a computed", type});
      if (value.is_constant) suggest_conversion(context, label.expr, selector);
      return;
    }
    take_browser_value(context, label.expr);
    key = context.tree.scalar_of(label.expr).bits;
  }
  labels.push_back({key, static_cast<uint32_t>(labels.size()), label.where});
}

void refuse_repeats(Context& context, TypeId selector, std::vector<Label>& labels) {
  std::ranges::sort(labels, {}, [](const Label& label) { return std::pair(label.key, label.order); });
  for (size_t at = 1; at < labels.size(); ++at) {
    if (labels[at].key != labels[at - 1].key) continue;
    const Scalar value{static_cast<uint32_t>(labels[at].key)};
    const std::string label =
        labels[at].key == kDefault
            ? "default"
            : "case " + (selector == kInt ? std::to_string(value.as_int()) : std::to_string(value.bits) + "u");
    context.report(Diag::RepeatedLabel, labels[at].where, {label});
    context.report(Diag::NotePreviousLabel, labels[at - 1].where, {label});
  }
}

StmtId check_cases(Context& context, StmtId first, TypeId selector) {
  Tree& tree = context.tree;
  std::vector<Label> labels;
  StmtList checked{};
  bool has_label = false;
  bool has_statement = false;
  Location unfollowed_label{};
  for (StmtId id = first, next{}; id; id = next) {
    const Stmt& stmt = tree[id];
    const Location where = stmt.where;
    next = stmt.next;
    if (stmt.kind == StmtKind::Case) {
      check_label(context, stmt, selector, labels);
      // Nothing can reach what stands before the first label.
      if (!std::exchange(has_label, true)) checked = {};
      tree.append(checked, id);
      unfollowed_label = where;
    } else if (check_statement(context, id, checked)) {
      if (!has_label && !std::exchange(has_statement, true)) context.report(Diag::StatementBeforeLabel, where);
      unfollowed_label = {};
    }
  }
  if (!has_label) checked = {};
  if (unfollowed_label) context.report(Diag::LabelAtEnd, unfollowed_label);
  refuse_repeats(context, selector, labels);
  // What followed the last label may have left no statement.
  if (tree[checked.last].kind == StmtKind::Case) tree.append(checked, tree.add(Stmt{.kind = StmtKind::Break}));
  return checked.first;
}

}  // namespace

void check_switch(Context& context, StmtId id, StmtList& out) {
  Tree& tree = context.tree;
  Stmt& stmt = tree[id];
  Context::State& state = context.state;
  TypeId selector = check_expression(context, stmt.expr, 1);
  if (selector && selector != kInt && selector != kUint)
    selector = context.report(Diag::SwitchType, tree[stmt.expr].where, {selector});

  state.features.add(Feature::Switch);
  const Context::Jumps outer =
      std::exchange(state.jumps, {.can_continue = state.jumps.can_continue, .can_break = true});
  state.depth += 2;
  context.scopes.enter();
  Stmt& body = tree[stmt.body];
  body.body = check_cases(context, body.body, selector);
  context.scopes.leave();
  state.depth -= 2;
  state.jumps = outer;

  if (!body.body) {
    // Not every target takes an empty switch.
    stmt = {.kind = StmtKind::Expression, .where = stmt.where, .expr = stmt.expr};
    if (!tree[stmt.expr].has_effects) return;
  }
  tree.append(out, id);
}

}  // namespace glvet
