#include "portability/portability.h"

#include "walk.h"

namespace glvet {
namespace {

// Only WebGL 1 runs on GPUs whose fragment shaders lack highp.
void warn_of_highp(Context& context) {
  const Environment& environment = context.environment();
  if (!environment.is_weakest_device || environment.spec != Spec::WebGL1 || context.shader.stage != Stage::Fragment)
    return;
  for (ExprId id{1}; id.index < context.tree.exprs.size(); ++id.index) {
    const Expr& expr = context.tree[id];
    if (expr.kind == ExprKind::Qualifier && expr.name() == known_name("highp")) {
      context.report(Diag::HighpWithoutFallback, expr.where);
      return;
    }
  }
}

}  // namespace

void warn_of_portability(Context& context, bool asks_for_highp) {
  const Tree& tree = context.tree;
  if (!asks_for_highp) warn_of_highp(context);
  const auto look_at = [&](ExprId id) {
    if (tree[id].kind == ExprKind::BuiltinCall) warn_of_domain(context, tree[id]);
  };
  for (const VariableId id : context.shader.globals) {
    if (tree[id].initializer) for_each_expr(tree, tree[id].initializer, look_at);
  }
  for (FunctionId id{1}; id.index < tree.functions.size(); ++id.index) {
    if (!tree[id].body) continue;
    warn_of_missing_return(context, tree[id]);
    for_each_expr(tree, tree[id].body, look_at);
  }
  warn_of_unset_reads(context);
}

}  // namespace glvet
