#include "hlsl/lowering.h"
#include "passes/growth.h"
#include "typing.h"

namespace glvet::hlsl {

bool takes_gradient(const BuiltinOverload& overload) {
  using enum BuiltinFunction;
  constexpr std::array kFunctions = {DFdx, DFdy, Fwidth, Texture, TextureProj, TextureOffset, TextureProjOffset};
  bool found = false;
  for (const BuiltinFunction function : kFunctions) found |= function == overload.function;
  return found;
}

// Clears `has_effects` where it is there only for calls that write nothing.
bool Lowering::settle_effects(ExprId id) {
  Expr& expr = tree_[id];
  if (!expr.has_effects) return false;
  bool found = writes(expr);
  for (const ExprId operand : tree_.operands(id)) found |= settle_effects(operand);
  expr.has_effects = found;
  return found;
}

// Leaving its operands aside.
bool Lowering::writes(const Expr& expr) const {
  if (expr.kind != ExprKind::Call) return has_own_effect(expr);
  return facts_[expr.payload].writes_globals || facts_[expr.payload].copies_out;
}

// Emits what an expression does, and drops its value.
void Lowering::effect(ExprId id) {
  if (is_overgrown(tree_)) return;
  const Expr& expr = tree_[id];
  const ExprId second = tree_[expr.first].next;
  switch (expr.kind) {
    case ExprKind::Assign:
    case ExprKind::Increment: return assignment(id, false);
    case ExprKind::Call: return call(id, false);
    case ExprKind::Comma: effect(expr.first); return effect(second);
    case ExprKind::Select: {
      const ExprId third = tree_[second].next;
      value(expr.first);
      const StmtId if_true = build_.block(captured([&] { effect(second); }));
      const StmtId if_false = build_.block(captured([&] { effect(third); }));
      return emit(build_.if_then(tree_.detach(expr.first), if_true, if_false));
    }
    default:
      if (expr.has_effects) value(id);
  }
}

// Emits what an expression does, and leaves a pure one in its place.
void Lowering::compound(ExprId id) {
  if (is_overgrown(tree_)) return;
  const Expr& expr = tree_[id];
  const ExprId second = tree_[expr.first].next;
  switch (expr.kind) {
    case ExprKind::Assign:
    case ExprKind::Increment: return assignment(id, true);
    case ExprKind::Binary: return is_short_circuit(expr.op) ? short_circuit(id) : operands(id);
    case ExprKind::Select: return select(id);
    case ExprKind::Call: return call(id, true);
    case ExprKind::BuiltinCall: return builtin_call(id);
    case ExprKind::Comma:
      effect(expr.first);
      value(second);
      return become(id, second);
    case ExprKind::Index:
      if (tree_[second].has_effects && !tree_.root_variable(expr.first)) {
        value(expr.first);
        pin(expr.first);
      } else {
        value(expr.first);
      }
      if (tree_[second].has_effects) pin_indices(expr.first);
      value(second);
      // The printer spells such an index twice: once for the bytes and once for the textures.
      if (tree_[expr.type].has_sampler) share(second);
      return;
    case ExprKind::Construct:
      initializer(id);
      if (tree_[expr.type].is_aggregate()) spill(id);
      return;
    default: return value(expr.first);
  }
}

void Lowering::initializer(ExprId id) {
  if (tree_[id].kind != ExprKind::Construct) return value(id);
  operands(id);
  if (tree_.type_of(id).is_basic()) constructor(id);
}

// From left to right. One that comes before another's effects must be read before them.
void Lowering::operands(ExprId id) {
  const Expr& expr = tree_[id];
  const bool is_list = expr.kind == ExprKind::Construct;
  ExprId last_effect{};
  if (expr.has_effects) {
    for (const ExprId operand : tree_.operands(id)) {
      if (tree_[operand].has_effects) last_effect = operand;
    }
  }
  for (const ExprId operand : tree_.operands(id)) {
    is_list ? initializer(operand) : value(operand);
    if (operand == last_effect) last_effect = {};
    if (last_effect) pin(operand);
  }
}

// HLSL evaluates both sides. That is harmless unless the right one has statements, or a call that may never return.
void Lowering::short_circuit(ExprId id) {
  const ExprId left = tree_[id].first;
  const ExprId right = tree_[left].next;
  value(left);
  const uint32_t calls_before = call_count_;
  StmtList rest = captured([&] { value(right); });
  if (!rest.first && call_count_ == calls_before) return;

  const VariableId result = spill(left);
  tree_.append(rest, build_.statement(build_.assign(build_.variable(result), right)));
  const ExprId so_far = build_.variable(result);
  emit(build_.if_then(tree_[id].op == Op::And ? so_far : build_.unary(Op::Not, so_far), build_.block(rest)));
  become(id, left);
}

void Lowering::select(ExprId id) {
  const ExprId condition = tree_[id].first;
  const ExprId first = tree_[condition].next;
  const ExprId second = tree_[first].next;
  value(condition);
  const uint32_t calls_before = call_count_;
  StmtList if_true = captured([&] { value(first); });
  StmtList if_false = captured([&] { value(second); });
  if (!if_true.first && !if_false.first && call_count_ == calls_before && tree_.type_of(id).is_basic()) return;

  const VariableId result = temporary(tree_[id].type);
  tree_.append(if_true, build_.statement(build_.assign(build_.variable(result), first)));
  tree_.append(if_false, build_.statement(build_.assign(build_.variable(result), second)));
  emit(build_.declare(result));
  emit(build_.if_then(tree_.detach(condition), build_.block(if_true), build_.block(if_false)));
  become(id, build_.variable(result));
}

void Lowering::call(ExprId id, bool wanted) {
  const Expr& expr = tree_[id];
  if (expr.kind == ExprKind::Call) {
    const FunctionFacts& callee = facts_[expr.payload];
    current_.writes_globals |= callee.writes_globals;
    current_.has_gradients |= callee.has_gradients;
    has_gradients_in_loops_ |= callee.has_gradients && loop_depth_ > 0;
    ++call_count_;
  }

  std::vector<std::pair<ExprId, VariableId>> copies;
  const bool is_impure = writes(expr);
  is_impure ? pass_arguments(id, copies) : operands(id);
  if (!wanted) {
    emit(build_.statement(tree_.detach(id)));
  } else if (is_impure || tree_[expr.type].is_array()) {
    spill(id);
  }
  for (const auto& [target, copy] : copies) store(target, build_.variable(copy));
}

// FXC may let a parameter share its argument's storage, so what is copied out goes through a temporary.
void Lowering::pass_arguments(ExprId id, std::vector<std::pair<ExprId, VariableId>>& copies) {
  const Expr& expr = tree_[id];
  ExprId last_effect{};
  for (const ExprId argument : tree_.operands(id)) {
    if (tree_[argument].has_effects) last_effect = argument;
  }
  const bool is_modf = expr.kind == ExprKind::BuiltinCall;
  VariableId parameter = is_modf ? VariableId{} : tree_[expr.function()].first_parameter;
  for (const ExprId argument : tree_.operands(id)) {
    value(argument);
    if (argument == last_effect) last_effect = {};
    if (is_modf ? argument != expr.first : tree_[parameter].is_copied_out()) {
      note_write(argument);
      pin_indices(argument);
      const ExprId target = build_.clone(argument);
      copies.emplace_back(target, spill(argument));
    } else if (last_effect) {
      pin(argument);
    }
    parameter = tree_[parameter].next;
  }
}

void Lowering::builtin_call(ExprId id) {
  const BuiltinOverload& overload = info(tree_[id].builtin());
  if (overload.role == ParameterRole::Out) return call(id, true);
  operands(id);
  if (shader_.stage == Stage::Fragment && takes_gradient(overload)) {
    current_.has_gradients = true;
    has_gradients_in_loops_ |= loop_depth_ > 0;
  }
  const ExprId first = tree_[id].first;
  if (overload.role == ParameterRole::Interpolant &&
      tree_[tree_.root_variable(first)].interpolation == Interpolation::Flat) {
    become(id, first);
  }
}

}  // namespace glvet::hlsl
