// A global's initialiser is made of constants. ES 1.00 may also read uniforms and other globals, as pages rely on that.
#include "rules/rules.h"
#include "typing.h"
#include "walk.h"

namespace glvet {
namespace {

enum class Verdict : uint8_t { Constant, Tolerated, Refused };

// The length of gl_ClipDistance or gl_CullDistance, which got its value only at the end of the shader.
bool is_late_length(const Expr& expr) {
  return expr.kind == ExprKind::Constant && expr.passes_as_constant && !expr.is_constant;
}

Verdict judge(const Context& context, const Expr& expr) {
  const Tree& tree = context.tree;
  const bool needs_run_time = expr.kind == ExprKind::BuiltinCall && !info(expr.builtin()).folds;
  if (has_own_effect(expr) || needs_run_time || is_late_length(expr)) return Verdict::Refused;
  if (expr.kind != ExprKind::Variable || expr.passes_as_constant) return Verdict::Constant;
  const Variable& variable = tree[expr.variable()];
  const bool is_set_by_now =
      variable.storage == Storage::Global || (variable.storage == Storage::Uniform && !variable.is_builtin());
  return is_set_by_now && context.has(Trait::GlobalInitializersRead) ? Verdict::Tolerated : Verdict::Refused;
}

}  // namespace

void check_global_initializers(Context& context) {
  const Tree& tree = context.tree;
  for (const VariableId id : context.shader.globals) {
    const Variable& global = tree[id];
    const Expr& initializer = tree[global.initializer];
    if (!initializer.type || !global.type || global.is_interface()) continue;
    if (initializer.value && !is_late_length(initializer)) continue;

    Verdict verdict = Verdict::Constant;
    Location where{};
    for_each_expr(tree, global.initializer, [&](ExprId part) {
      if (const Verdict found = judge(context, tree[part]); found > verdict) {
        verdict = found;
        where = tree[part].where;
      }
    });
    if (verdict == Verdict::Refused) context.report(Diag::GlobalInitializer, where, {global.name});
    if (verdict == Verdict::Tolerated) context.report(Diag::GlobalInitializerReads, where, {global.name});
  }
}

}  // namespace glvet
