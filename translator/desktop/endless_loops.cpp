// Rewrites a `for` or `while` with no `break` or `return`, which browsers refuse, as the `do` that they accept. Such a
// loop may well end, by `discard`.
//   before:  for (int i = 0; ; ++i) { ... }
//   after:   int i = 0;  bool started = false;  do { if (started) ++i;  started = true;  ... } while (true);
#include "builder.h"
#include "desktop/steps.h"

namespace glvet::desktop {
namespace {

struct Exits {
  bool breaks = false;
  bool returns = false;
};

bool always_holds(const Tree& tree, ExprId test) {
  const Expr& expr = tree[test];
  if (expr.value) return tree.scalar_of(test).as_bool();
  return !test ||
         (expr.kind == ExprKind::Variable && tree[expr.variable()].starts_true && !tree[expr.variable()].is_written);
}

void rewrite_as_do(Tree& tree, StmtId id) {
  Builder build(tree);
  const Stmt loop = tree[id];
  StmtList before{};
  if (loop.other) tree.append(before, loop.other);
  if (loop.step) {
    const VariableId started = build.temporary(kBool, Precision::None);
    tree[started].is_used = tree[started].is_written = true;
    tree.append(before, build.declare(started, build.constant(false)));
    build.prepend(loop.body,
                  build.list({build.if_then(build.variable(started), build.block({build.statement(loop.step)})),
                              build.statement(build.assign(build.variable(started), build.constant(true)))}));
  }
  tree.replace(id,
               Stmt{.kind = StmtKind::DoWhile, .where = loop.where, .expr = build.constant(true), .body = loop.body});
  if (before.first) build.enclose(before, id);
}

Exits rewrite_loops_in(Tree& tree, StmtId id) {
  const Stmt& stmt = tree[id];
  Exits exits{stmt.kind == StmtKind::Break, stmt.kind == StmtKind::Return};
  for (const StmtId first : {stmt.body, stmt.other}) {
    for (const StmtId child : tree.chain(first)) {
      const Exits inner = rewrite_loops_in(tree, child);
      exits = {exits.breaks || inner.breaks, exits.returns || inner.returns};
    }
  }
  if (!stmt.is_loop() && stmt.kind != StmtKind::Switch) return exits;
  const bool is_tested_first = stmt.kind == StmtKind::For || stmt.kind == StmtKind::While;
  if (is_tested_first && !exits.breaks && !exits.returns && always_holds(tree, stmt.expr)) rewrite_as_do(tree, id);
  return {false, exits.returns};
}

}  // namespace

void rewrite_endless_loops(Shader& shader) {
  for (const FunctionId function : shader.functions) {
    if (shader.tree[function].features.has(Feature::Loop)) rewrite_loops_in(shader.tree, shader.tree[function].body);
  }
}

}  // namespace glvet::desktop
