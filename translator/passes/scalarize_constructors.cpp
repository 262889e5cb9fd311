// Leaves no constructor that makes a matrix from vectors, or anything else from a matrix: several drivers fail on
// those.
//   before:  mat2(f())
//   after:   make(f())        with  mat2 make(vec4 v) { return mat2(v.x, v.y, v.z, v.w); }
// The helper has each argument evaluated once and in order, and leaves the tree as high as it was.
#include <algorithm>
#include <vector>

#include "builder.h"
#include "passes/helpers.h"
#include "passes/passes.h"
#include "walk.h"

namespace glvet {
namespace {

bool mixes_shapes(const Tree& tree, const Expr& expr) {
  if (expr.kind != ExprKind::Construct || !tree[expr.type].is_basic()) return false;
  bool mixes = false;
  for (const ExprId argument : tree.chain(expr.first)) {
    mixes |= tree[expr.type].is_matrix() ? tree.type_of(argument).is_vector() : tree.type_of(argument).is_matrix();
  }
  return mixes;
}

ExprId component_of(Tree& tree, VariableId variable, uint32_t position) {
  Builder build(tree);
  const Type& type = tree[tree[variable].type];
  ExprId value = build.variable(variable);
  if (type.is_matrix()) value = build.index(value, build.constant(static_cast<int32_t>(position / type.rows)));
  return type.is_scalar() ? value : build.component(value, position % type.rows);
}

FunctionId make_helper(Tree& tree, const Expr& constructor, Precision precision) {
  Builder build(tree);
  std::vector<VariableId> parameters;
  ExprList components{};
  uint32_t wanted = tree[constructor.type].components;
  for (const ExprId argument : tree.chain(constructor.first)) {
    parameters.push_back(build.temporary(tree[argument].type, precision, Storage::InParam));
    const uint32_t taken = std::min(wanted, tree.type_of(argument).components);
    for (uint32_t at = 0; at < taken; ++at) tree.append(components, component_of(tree, parameters.back(), at));
    wanted -= taken;
  }
  const StmtId body = build.block({build.jump(StmtKind::Return, build.construct(constructor.type, components))});
  return build.function(constructor.type, precision, parameters, body);
}

}  // namespace

void scalarize_constructors(Shader& shader, const TranslateOptions& /*options*/) {
  Tree& tree = shader.tree;
  Builder build(tree);
  Helpers helpers;
  for (const FunctionId function : shader.functions) {
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      Expr& expr = tree[id];
      if (mixes_shapes(tree, expr) && !expr.is_constant) {
        const Precision precision = helper_precision(shader, expr);
        FunctionId& helper = helpers.like(tree, expr, precision);
        if (!helper) helper = make_helper(tree, expr, precision);
        expr.kind = ExprKind::Call;
        expr.payload = helper.index;
      }
      if (expr.first) build.refresh(id);
    });
  }
  helpers.add_to(shader);
}

}  // namespace glvet
