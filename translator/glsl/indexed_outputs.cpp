#include "glsl/indexed_outputs.h"

#include <array>

#include "builder.h"
#include "walk.h"

namespace glvet {
namespace {

bool is_output_vector(const Tree& tree, ExprId id) {
  while (tree[id].kind == ExprKind::Comma) id = tree.operand(id, 1);
  return tree[id].kind == ExprKind::Variable && tree[tree[id].variable()].storage == Storage::Output &&
         tree.type_of(id).is_vector();
}

}  // namespace

void swizzle_indexed_outputs(Shader& shader) {
  static constexpr std::array<uint32_t, 4> kAll = {0, 1, 2, 3};
  Tree& tree = shader.tree;
  Builder build(tree);
  for (const FunctionId function : shader.functions) {
    if (!tree[function].features.has(Feature::DynamicIndex)) continue;
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      const ExprId base = tree[id].first;
      const bool is_dynamic = tree[id].kind == ExprKind::Index && tree[tree[base].next].kind != ExprKind::Constant;
      if (!is_dynamic || !is_output_vector(tree, base)) return;
      build.replace(base, build.swizzle(tree.detach(base), {kAll.data(), tree.type_of(base).rows}));
    });
  }
}

}  // namespace glvet
