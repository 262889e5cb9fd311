// Joins swizzles, and drops the swizzles and constructors that change nothing.
//   before:  v.zyx.xy      vec4(v.x, v.y, v.z, 1.0)      vec4(v.xyzw)
//   after:   v.zy          vec4(v.xyz, 1.0)              v
#include "optimizer/steps.h"
#include "walk.h"

namespace glvet {
namespace {

constexpr uint32_t kXyzw = 0b11'10'01'00;

uint32_t first_components(uint32_t payload, uint32_t count) { return payload & ((1U << (2 * count)) - 1); }

void simplify_swizzle(Tree& tree, ExprId id) {
  Expr& swizzle = tree[id];
  const uint32_t count = tree[swizzle.type].rows;
  if (const Expr& inner = tree[swizzle.first]; inner.kind == ExprKind::Swizzle) {
    uint32_t joined = 0;
    for (uint32_t at = 0; at < count; ++at) joined |= inner.component(swizzle.component(at)) << (2 * at);
    swizzle.payload = joined;
    swizzle.first = inner.first;
  }
  const Expr& source = tree[swizzle.first];
  if (source.type == swizzle.type && swizzle.payload == first_components(kXyzw, count)) tree.replace(id, source);
}

// The variable that is swizzled, or none.
VariableId swizzled_variable(const Tree& tree, const Expr& expr) {
  const Expr& source = tree[expr.first];
  return expr.kind == ExprKind::Swizzle && source.kind == ExprKind::Variable ? source.variable() : VariableId{};
}

void join_following_swizzles(Tree& tree, ExprId id) {
  Expr& swizzle = tree[id];
  const VariableId variable = swizzled_variable(tree, swizzle);
  if (!variable) return;
  while (swizzled_variable(tree, tree[swizzle.next]) == variable) {
    const Expr& next = tree[swizzle.next];
    const Type& type = tree[swizzle.type];
    const uint32_t count = uint32_t{type.rows} + tree[next.type].rows;
    if (count > 4) break;
    swizzle.payload |= next.payload << (2 * type.rows);
    swizzle.type = vector_type(type.base, count);
    swizzle.next = next.next;
  }
  simplify_swizzle(tree, id);
}

void simplify_constructor(Tree& tree, ExprId id) {
  const Expr& constructor = tree[id];
  if (tree[constructor.type].columns != 1) return;
  for (const ExprId operand : tree.operands(id)) join_following_swizzles(tree, operand);
  if (const Expr& only = tree[constructor.first]; only.type == constructor.type) tree.replace(id, only);
}

}  // namespace

void simplify_swizzles(Shader& shader, const TranslateOptions& /*options*/) {
  Tree& tree = shader.tree;
  for (const FunctionId function : shader.functions) {
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      if (tree[id].kind == ExprKind::Swizzle) simplify_swizzle(tree, id);
      if (tree[id].kind == ExprKind::Construct) simplify_constructor(tree, id);
    });
  }
}

}  // namespace glvet
