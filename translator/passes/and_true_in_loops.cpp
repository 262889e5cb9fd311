// Pads the test of each `for` and `while`, which Intel's drivers on macOS miscompute when it stands alone.
//   before:  for (int i = 0; i < n; ++i)
//   after:   for (int i = 0; i < n && true; ++i)
#include "builder.h"
#include "passes/passes.h"
#include "walk.h"

namespace glvet {

void and_true_in_loops(Shader& shader, const TranslateOptions& /*options*/) {
  Tree& tree = shader.tree;
  Builder build(tree);
  for (const FunctionId function : shader.functions) {
    if (!tree[function].features.has(Feature::Loop)) continue;
    tree[function].features.add(Feature::ShortCircuit);
    for_each_stmt(tree, tree[function].body, [&](StmtId id) {
      Stmt& loop = tree[id];
      if (loop.kind != StmtKind::For && loop.kind != StmtKind::While) return;
      if (loop.expr) loop.expr = build.binary(Op::And, loop.expr, build.constant(true));
    });
  }
}

}  // namespace glvet
