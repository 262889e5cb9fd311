#include "glsl/block_swizzles.h"

#include "builder.h"
#include "walk.h"

namespace glvet {
namespace {

// Looks through the operators that a driver may replace by their operand.
bool is_swizzled_block_member(const Tree& tree, ExprId id, bool is_swizzled) {
  const Expr& expr = tree[id];
  const auto is_one = [&](uint32_t operand) {
    return is_swizzled_block_member(tree, tree.operand(id, operand), is_swizzled);
  };
  switch (expr.kind) {
    case ExprKind::Swizzle: return is_swizzled_block_member(tree, expr.first, true);
    case ExprKind::Unary: return expr.op == Op::Plus && is_one(0);
    case ExprKind::Comma: return is_one(1);
    case ExprKind::Select: return is_one(1) || is_one(2);
    case ExprKind::Index:
    case ExprKind::Field: return is_swizzled && is_one(0);
    case ExprKind::Variable: return is_swizzled && tree.types.struct_of(tree.types.without_array(expr.type)).is_block;
    default: return false;
  }
}

}  // namespace

void copy_indexed_block_swizzles(Shader& shader) {
  if (!shader.has(Trait::UniformBlocks)) return;
  Tree& tree = shader.tree;
  Builder build(tree);
  for (const FunctionId function : shader.functions) {
    if (!tree[function].features.has(Feature::DynamicIndex)) continue;
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      const ExprId base = tree[id].first;
      if (tree[id].kind == ExprKind::Index && tree.type_of(base).is_vector() &&
          is_swizzled_block_member(tree, base, false))
        build.replace(base, build.construct(tree[base].type, {tree.detach(base)}));
    });
  }
}

}  // namespace glvet
