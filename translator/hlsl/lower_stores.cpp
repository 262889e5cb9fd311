#include "hlsl/lowering.h"
#include "typing.h"

namespace glvet::hlsl {
namespace {

bool is_step(const Expr& expr) {
  return expr.kind == ExprKind::Index || expr.kind == ExprKind::Field || expr.kind == ExprKind::Swizzle;
}

// DXC miscompiles a compound assignment to such a place.
bool is_inside_matrix(const Tree& tree, ExprId id) {
  for (; is_step(tree[id]); id = tree[id].first) {
    if (tree.type_of(tree[id].first).is_matrix()) return true;
  }
  return false;
}

bool never_changes(const Variable& variable) {
  return variable.is_read_only || variable.storage == Storage::Const || variable.storage == Storage::Uniform ||
         variable.storage == Storage::Input;
}

}  // namespace

void Lowering::assignment(ExprId id, bool wanted) {
  Expr& expr = tree_[id];
  const ExprId target = expr.first;
  const bool wants_old = wanted && (expr.op == Op::PostIncrement || expr.op == Op::PostDecrement);
  if (expr.kind == ExprKind::Increment) {
    const Base base = tree_[expr.type].base;
    tree_[target].next = build_.constant(scalar_type(base), base == Base::Float ? Scalar::of(1.0F) : Scalar::of(1));
    expr.op = expr.op == Op::PreIncrement || expr.op == Op::PostIncrement ? Op::Add : Op::Subtract;
    expr.kind = ExprKind::Assign;
  }
  const ExprId source = tree_[target].next;

  value(target);
  note_write(target);
  const bool is_spelled_out =
      expr.op != Op::None && (is_linear_product(tree_, expr) || is_shift(expr.op) || is_inside_matrix(tree_, target));
  const bool fits = !is_spelled_out && !awkward_step(target);
  if (wanted || !fits || tree_[source].has_effects) pin_indices(target);
  value(source);

  const ExprId result = wanted ? build_.clone(target) : ExprId{};
  if (wants_old) spill(result);
  if (fits) {
    emit(build_.statement(wanted || expr.next ? tree_.detach(id) : id));
  } else {
    store(tree_.detach(target), expr.op == Op::None ? source : build_.binary(expr.op, build_.clone(target), source));
  }
  if (wanted) become(id, result);
}

// The last step of `target` that FXC cannot store through, if any.
ExprId Lowering::awkward_step(ExprId target) const {
  for (; is_step(tree_[target]); target = tree_[target].first) {
    const Expr& base = tree_[tree_[target].first];
    if (tree_[target].kind != ExprKind::Index || tree_[base.next].kind == ExprKind::Constant) continue;
    if (!tree_[base.type].is_array() || base.kind == ExprKind::Field) return target;
  }
  return {};
}

// Copies out the part that holds an awkward step, changes the copy and stores it back. `target`'s indices are pinned.
void Lowering::store(ExprId target, ExprId source) {
  const ExprId step = awkward_step(target);
  if (!step) return emit_assignment(target, source);

  const ExprId part = step == target ? tree_[step].first : step;
  const ExprId whole = build_.clone(part);
  const VariableId copy = spill(part);
  if (part == step || tree_.type_of(part).is_array()) {
    emit_assignment(target, source);
  } else {
    share(source);
    const ExprId index = tree_[part].next;
    for (uint32_t at = 0; at < tree_.types.index_count(tree_[part].type); ++at) {
      const ExprId matches = build_.binary(Op::Equal, build_.clone(index), build_.constant(tree_[index].type, {at}));
      const ExprId set = build_.assign(build_.index(build_.variable(copy), build_.constant(at)), build_.clone(source));
      emit(build_.if_then(matches, build_.block({build_.statement(set)})));
    }
  }
  store(whole, build_.variable(copy));
}

void Lowering::note_write(ExprId target) { current_.writes_globals |= tree_[tree_.root_variable(target)].is_global; }

// Makes a pure expression keep its present value through later effects.
void Lowering::pin(ExprId id) {
  if (tree_[id].kind == ExprKind::Constant) return;
  if (never_changes(tree_[tree_.root_variable(id)])) return pin_indices(id);
  spill(id);
}

// Makes a chain of steps keep meaning the same place.
void Lowering::pin_indices(ExprId id) {
  for (; is_step(tree_[id]); id = tree_[id].first) {
    if (tree_[id].kind != ExprKind::Index) continue;
    const ExprId index = tree_[tree_[id].first].next;
    share(index);
    pin(index);
  }
  if (tree_[id].kind != ExprKind::Variable) pin(id);
}

// Makes a pure expression cheap to repeat.
void Lowering::share(ExprId id) {
  if (tree_[id].kind != ExprKind::Variable && tree_[id].kind != ExprKind::Constant) spill(id);
}

VariableId Lowering::spill(ExprId id) {
  const VariableId copy = temporary(tree_[id].type);
  emit(build_.declare(copy, tree_.detach(id)));
  become(id, build_.variable(copy));
  return copy;
}

}  // namespace glvet::hlsl
