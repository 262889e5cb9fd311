#include "builder.h"
#include "minify/restructure.h"

namespace glvet::minifier {
namespace {

struct Exits {
  bool breaks = false;  // from the enclosing loop or switch
  bool returns = false;
};

// Whether the source's writes to a variable remain is not known here, so one that starts true counts.
bool may_stay_true(const Tree& tree, ExprId test) {
  const Expr& expr = tree[test];
  if (expr.kind == ExprKind::Variable && tree[expr.variable()].starts_true) return true;
  return !test || (expr.value && tree.scalar_of(test).as_bool());
}

Exits give_loops_exits(Tree& tree, StmtId id) {
  const Stmt& stmt = tree[id];
  Exits exits{stmt.kind == StmtKind::Break, stmt.kind == StmtKind::Return};
  const auto add = [&](StmtId part) {
    const Exits inner = give_loops_exits(tree, part);
    exits = {exits.breaks || inner.breaks, exits.returns || inner.returns};
  };
  for (const StmtId child : tree.chain(stmt.body)) add(child);
  if (stmt.kind == StmtKind::If && stmt.other) add(stmt.other);

  const bool is_judged = stmt.kind == StmtKind::For || stmt.kind == StmtKind::While;
  if (is_judged && !exits.breaks && !exits.returns && may_stay_true(tree, stmt.expr)) {
    Builder build(tree);
    build.prepend(stmt.body,
                  build.list({build.if_then(build.constant(false), build.block({build.jump(StmtKind::Break)}))}));
  }
  if (stmt.is_loop() || stmt.kind == StmtKind::Switch) exits.breaks = false;
  return exits;
}

}  // namespace

void restore_exits(Shader& shader) {
  Tree& tree = shader.tree;
  Builder build(tree);
  for (const FunctionId id : shader.functions) {
    Function& function = tree[id];
    if (give_loops_exits(tree, function.body).returns || function.result == kVoid) continue;
    const VariableId unset = build.temporary(function.result, function.precision);
    build.append(function.body,
                 build.list({build.declare(unset), build.jump(StmtKind::Return, build.variable(unset))}));
    function.features.add(Feature::UnsetLocal);
  }
}

}  // namespace glvet::minifier
