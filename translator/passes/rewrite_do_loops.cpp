// Leaves no `do` loop, since those can hang GPUs on macOS. `continue` still reaches the test.
//   before:  do { ... } while (c);
//   after:   for (bool first = true; first ? true : c; first = false) { ... }
#include "builder.h"
#include "passes/passes.h"
#include "walk.h"

namespace glvet {

void rewrite_do_loops(Shader& shader, const TranslateOptions& /*options*/) {
  Tree& tree = shader.tree;
  Builder build(tree);
  for (const FunctionId function : shader.functions) {
    if (!tree[function].features.has(Feature::Loop)) continue;
    for_each_stmt(tree, tree[function].body, [&](StmtId id) {
      Stmt& loop = tree[id];
      if (loop.kind != StmtKind::DoWhile) return;
      const VariableId first = build.temporary(kBool, Precision::None);
      loop.kind = StmtKind::For;
      loop.other = build.declare(first, build.constant(true));
      loop.expr = build.select(build.variable(first), build.constant(true), loop.expr);
      loop.step = build.assign(build.variable(first), build.constant(false));
    });
  }
}

}  // namespace glvet
