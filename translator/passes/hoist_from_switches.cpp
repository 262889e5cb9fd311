// Moves ahead of a `switch` each declaration that it can jump over, since the variable is in scope under later labels.
//   before:  switch (n) { case 0: int x = 1; case 1: use(x); }
//   after:   { int x; switch (n) { case 0: x = 1; case 1: use(x); } }
// A constant takes its initialiser along. Afterwards no label follows a declaration in the same block.
#include "builder.h"
#include "passes/passes.h"
#include "walk.h"

namespace glvet {
namespace {

// Gives what stays in the declaration's place, if anything.
StmtId hoist(Tree& tree, StmtId declaration, StmtList& hoisted) {
  Stmt& stmt = tree[declaration];
  Variable& variable = tree[stmt.variable()];
  tree.append(hoisted, declaration);
  if (!stmt.expr || variable.storage == Storage::Const) return {};
  Builder build(tree);
  const ExprId assignment = build.assign(build.variable(stmt.variable()), stmt.expr);
  stmt.expr = {};
  variable.is_written = true;
  return build.statement(assignment);
}

StmtList take_skippable_declarations(Tree& tree, StmtId body) {
  StmtId last_label{};
  for (const StmtId id : tree.statements(body)) {
    if (tree[id].kind == StmtKind::Case) last_label = id;
  }
  StmtList hoisted{};
  if (!last_label) return hoisted;
  for (StmtId* link = &tree[body].body; *link != last_label;) {
    const StmtId id = *link;
    const StmtId next = tree[id].next;
    const StmtId staying = tree[id].kind == StmtKind::Declare ? hoist(tree, id, hoisted) : id;
    *link = staying ? staying : next;
    if (!staying) continue;
    tree[staying].next = next;
    link = &tree[staying].next;
  }
  return hoisted;
}

}  // namespace

void hoist_from_switches(Shader& shader, const TranslateOptions& /*options*/) {
  Tree& tree = shader.tree;
  for (const FunctionId function : shader.functions) {
    if (!tree[function].features.has(Feature::Switch)) continue;
    for_each_stmt(tree, tree[function].body, [&](StmtId id) {
      if (tree[id].kind != StmtKind::Switch) return;
      const StmtList hoisted = take_skippable_declarations(tree, tree[id].body);
      if (!hoisted.first) return;
      Builder(tree).enclose(hoisted, id);
      tree[function].features.add(Feature::UnsetLocal);
    });
  }
}

}  // namespace glvet
