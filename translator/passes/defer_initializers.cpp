// Runs the initialisers that are not constant expressions, as WebGL 1 allows, in order, on entry to `main`.
//   before:  float half = size / 2.0;  void main() { ... }
//   after:   float half;  void main() { half = size / 2.0; ... }
// Afterwards every global's initialiser is a constant expression.
#include "around_main.h"
#include "passes/passes.h"

namespace glvet {

void defer_initializers_unless(bool (*can_stay)(const Tree&, ExprId), Shader& shader) {
  Tree& tree = shader.tree;
  const StmtList code = take_initializers_unless(can_stay, shader);
  if (!code.first) return;
  run_before_main(shader, code);
  tree[shader.functions.back()].features.add({Feature::DynamicIndex, Feature::VectorIndex, Feature::IntegerDivision,
                                              Feature::ShortCircuit, Feature::PreciseConstant});
}

void defer_initializers(Shader& shader, const TranslateOptions& /*options*/) {
  defer_initializers_unless([](const Tree& tree, ExprId id) { return tree[id].is_constant; }, shader);
}

}  // namespace glvet
