// Runs the initialisers that are not constant expressions, as WebGL 1 allows, in order, on entry to `main`.
//   before:  float half = size / 2.0;  void main() { ... }
//   after:   float half;  void main() { half = size / 2.0; ... }
// Afterwards every global's initialiser is a constant expression.
#include "builder.h"
#include "passes/around_main.h"
#include "passes/passes.h"

namespace glvet {

void defer_initializers(Shader& shader, const TranslateOptions& /*options*/) {
  Tree& tree = shader.tree;
  Builder build(tree);
  StmtList code{};
  for (const VariableId id : shader.globals) {
    Variable& global = tree[id];
    if (!global.initializer || tree[global.initializer].is_constant) continue;
    tree.append(code, build.statement(build.assign(build.variable(id), global.initializer)));
    global.initializer = {};
    global.is_read_only = false;
    global.is_used = global.is_written = true;
  }
  if (!code.first) return;
  run_before_main(shader, code);
  tree[shader.functions.back()].features.add(
      {Feature::DynamicIndex, Feature::IntegerDivision, Feature::ShortCircuit, Feature::PreciseConstant});
}

}  // namespace glvet
