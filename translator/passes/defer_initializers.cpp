// Runs the initialisers that are not constant expressions, as WebGL 1 allows, in order, on entry to `main`.
//   before:  float half = size / 2.0;  void main() { ... }
//   after:   float half;  void main() { half = size / 2.0; ... }
// Afterwards every global's initialiser is a constant expression.
#include "builder.h"
#include "passes/around_main.h"
#include "passes/passes.h"

namespace glvet {

void defer_initializers_unless(bool (*can_stay)(const Tree&, ExprId), Shader& shader) {
  Tree& tree = shader.tree;
  Builder build(tree);
  StmtList code{};
  for (const VariableId id : shader.globals) {
    Variable& global = tree[id];
    if (!global.initializer || can_stay(tree, global.initializer)) continue;
    if (global.storage == Storage::Const) global.storage = Storage::Global;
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

void defer_initializers(Shader& shader, const TranslateOptions& /*options*/) {
  defer_initializers_unless([](const Tree& tree, ExprId id) { return tree[id].is_constant; }, shader);
}

}  // namespace glvet
