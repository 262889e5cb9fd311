#include "check/declarations.h"
#include "check/expressions.h"
#include "desktop/checker.h"
#include "editor/recorder.h"
#include "typing.h"

namespace glvet {
namespace {

bool check_interpolant(Context& context, ExprId argument) {
  const Tree& tree = context.tree;
  ExprId base = argument;
  while (tree[base].kind == ExprKind::Index) base = tree[base].first;
  if (tree[base].kind == ExprKind::Variable) {
    const Variable& variable = tree[tree[base].variable()];
    if (variable.storage == Storage::Input && !variable.is_builtin()) return true;
  }
  context.report(Diag::NotAnInterpolant, tree[argument].where, {subject_of(tree, base)});
  return false;
}

}  // namespace

TypeId call_function(Context& context, Expr& expr, FunctionId function) {
  const Tree& tree = context.tree;
  expr.kind = ExprKind::Call;
  expr.payload = function.index;
  expr.has_effects = expr.varies_in_loop = true;
  expr.passes_as_constant = false;
  context.facts.calls.push_back({context.state.function, function, expr.where, !context.state.in_dead_branch});

  bool writable = true;
  ExprId argument = expr.first;
  for (const VariableId parameter : tree.parameters(function)) {
    if (tree[parameter].is_copied_out()) writable &= check_writable(context, argument);
    argument = tree[argument].next;
  }
  return writable ? tree[function].result : TypeId{};
}

TypeId call_builtin(Context& context, ExprId id, const BuiltinOverload& overload) {
  Expr& expr = context.tree[id];
  if (kHasEditor && context.recorder != nullptr) context.recorder->note_builtin_call(expr.where, overload);
  if (!context.require(overload.availability.extension, overload.name, expr.where)) return {};
  expr.kind = ExprKind::BuiltinCall;
  expr.payload = id_of(overload).index;
  expr.passes_as_constant &= overload.folds;
  if (is_texel_fetch(expr)) context.state.features.add(Feature::TexelFetch);
  if (overload.role == ParameterRole::None) return overload.result;

  const ExprId argument = context.tree.operand(id, overload.role_position);
  bool fits = true;
  if (overload.role == ParameterRole::Out) {
    expr.has_effects = true;
    fits = check_writable(context, argument);
  } else if (overload.role == ParameterRole::Interpolant) {
    fits = check_interpolant(context, argument);
  } else {
    context.facts.offset_lookups.push_back(id);
  }
  return fits ? overload.result : TypeId{};
}

const BuiltinOverload* find_builtin(const Context& context, NameId name, Signature signature) {
  for (const BuiltinOverload& overload : overloads_named(name)) {
    if (overload.parameters == signature &&
        overload.availability.covers(context.shader.version, context.shader.stage)) {
      return &overload;
    }
  }
  return nullptr;
}

TypeId check_call(Context& context, ExprId id, NameId name) {
  if (kHasDesktop && context.is_desktop) return desktop::check_call(context, id, name);
  Tree& tree = context.tree;
  Expr& expr = tree[id];
  const Symbol& symbol = context.scopes[name];
  if (symbol.kind == Symbol::Kind::Unknown) return {};
  if (symbol.kind == Symbol::Kind::Function) {
    if (const FunctionId function = find_function(context, name, expr.first))
      return call_function(context, expr, function);
  } else if (symbol.kind != Symbol::Kind::None) {
    context.report(Diag::NotAFunction, expr.where, {name});
    return context.report(Diag::NoteDeclaredHere, symbol.where, {name});
  }

  Signature signature;
  for (const ExprId argument : tree.chain(expr.first)) signature.add(tree[argument].type);
  const BuiltinOverload* overload = find_builtin(context, name, signature);
  return overload != nullptr ? call_builtin(context, id, *overload) : report_no_overload(context, expr, name);
}

}  // namespace glvet
