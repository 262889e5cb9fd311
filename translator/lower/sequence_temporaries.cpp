#include "lower/sequencer.h"
#include "passes/growth.h"
#include "passes/zero.h"
#include "walk.h"

namespace glvet::lower {
namespace {

// Appendix A lets a driver refuse any other index, so such a one must not move into a temporary.
bool is_constant_index(const Tree& tree, ExprId index) {
  bool is_constant = true;
  for_each_expr(tree, index, [&](ExprId id) {
    const Expr& expr = tree[id];
    is_constant &= expr.kind == ExprKind::Variable ? tree[expr.variable()].is_loop_index : expr.kind != ExprKind::Call;
  });
  return is_constant;
}

}  // namespace

// Makes a pure expression keep its present value through later writes.
void Sequencer::pin(ExprId id, VariableSet writes) {
  if (writes == 0 || (effects_.reads(id) & writes) == 0) return;
  const VariableId root = tree_.root_variable(id);
  if (tree_.type_of(id).has_sampler || (root && (effects_.reads(root) & writes) == 0)) {
    return pin_indices(id, writes, false);
  }
  spill(id);
}

// Makes a place stay the same place through later writes, and cheap to name twice if it `is_repeated`.
void Sequencer::pin_indices(ExprId place, VariableSet writes, bool is_repeated) {
  const Expr& step = tree_[place];
  if (!step.first || (writes == 0 && !is_repeated)) return;
  pin_indices(step.first, writes, is_repeated);
  if (step.kind != ExprKind::Index) return;
  const ExprId index = tree_[step.first].next;
  const bool is_costly = is_repeated && tree_[index].first && !is_constant_index(tree_, index);
  if (is_costly || (effects_.reads(index) & writes) != 0) spill(index);
}

// Evaluates the expression here and now, and leaves a temporary in its place.
VariableId Sequencer::spill(ExprId id) {
  const Expr& expr = tree_[id];
  VariableId temporary{};
  if (tree_[expr.type].has_array && rules_.picks != nullptr && !shader_.has(Trait::WholeArrays)) {
    temporary = declare_unset(expr.type, expr.precision);
    copy(build_.variable(temporary), tree_.detach(id));
  } else {
    temporary = build_.temporary(expr.type, expr.precision);
    emit(build_.declare(temporary, tree_.detach(id)));
  }
  build_.replace(id, build_.variable(temporary));
  return temporary;
}

VariableId Sequencer::declare_unset(TypeId type, Precision precision) {
  const VariableId temporary = build_.temporary(type, precision);
  tree_[temporary].is_written = true;
  function_->features.add(Feature::UnsetLocal);
  emit(build_.declare(temporary));
  return temporary;
}

// Assigns one pure expression to another, element by element if the code stays in a language that assigns no array.
void Sequencer::copy(ExprId target, ExprId source) {
  const Type& type = tree_.type_of(target);
  if (!type.has_array || rules_.picks == nullptr || shader_.has(Trait::WholeArrays)) {
    return emit(build_.statement(build_.assign(target, source)));
  }
  for (uint32_t at = 0; at < tree_[type.structure].field_count && !is_overgrown(tree_); ++at) {
    copy(build_.field(build_.clone(target), at), build_.field(build_.clone(source), at));
  }
  if (!type.is_array()) return;
  const VariableId counter = build_.temporary(kInt, counting_precision(shader_.version, type.length));
  tree_[counter].is_loop_index = true;
  const StmtList body = captured(
      [&] { copy(build_.index(target, build_.variable(counter)), build_.index(source, build_.variable(counter))); });
  emit(build_.counting_loop(counter, type.length, build_.block(body)));
  function_->features.add({Feature::Loop, Feature::DynamicIndex});
}

}  // namespace glvet::lower
