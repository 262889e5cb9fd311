// Leaves no `&&` or `||`, whose right side macOS evaluates regardless.
//   before:  a && b           a || b
//   after:   a ? b : false    a ? true : b
#include "builder.h"
#include "passes/passes.h"
#include "typing.h"
#include "walk.h"

namespace glvet {

void unfold_short_circuits(Shader& shader, const TranslateOptions& /*options*/) {
  Tree& tree = shader.tree;
  Builder build(tree);
  for (const FunctionId function : shader.functions) {
    if (!tree[function].features.has(Feature::ShortCircuit)) continue;
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      if (!is_short_circuit(tree[id].op)) return;
      const ExprId left = tree[id].first;
      const ExprId right = tree[left].next;
      build.replace(id, tree[id].op == Op::And ? build.select(left, right, build.constant(false))
                                               : build.select(left, build.constant(true), right));
    });
  }
}

}  // namespace glvet
