#include "glsl/sample_inputs.h"

#include "builder.h"
#include "passes/private_copies.h"
#include "walk.h"

namespace glvet {
namespace {

void move_component_outside(Shader& shader, ExprId call) {
  Tree& tree = shader.tree;
  Builder build(tree);
  const NameId name = info(tree[call].builtin()).name;
  const ExprId vector = tree[tree[call].first].first;
  ExprId component = tree[vector].next;
  ExprId second = tree.operand(call, 1);
  if (second && tree[component].kind != ExprKind::Constant &&
      (tree[component].has_effects || tree[second].has_effects)) {
    // The index must still run ahead of the second argument.
    const VariableId saved = build.temporary(tree[component].type, tree[component].precision, Storage::Global);
    shader.globals.push_back(saved);
    second = build.comma(build.assign(build.variable(saved), component), second);
    component = build.variable(saved);
  }
  const ExprId whole = second ? build.builtin(name, {vector, second}) : build.builtin(name, {vector});
  build.replace(call, build.index(whole, component));
}

}  // namespace

void copy_sample_masks(Shader& shader) {
  const VariableId input = shader.builtin(BuiltinVariable::SampleMaskIn);
  if (is_used_beyond_constant_indices(shader, input)) copy_in_before_main(shader, BuiltinVariable::SampleMaskIn);
  const VariableId output = shader.builtin(BuiltinVariable::SampleMask);
  if (!is_used_beyond_constant_indices(shader, output)) return;
  const Variable& mask = shader.tree[output];
  copy_out_after_main(shader, BuiltinVariable::SampleMask, mask.name, shader.tree[mask.type].length);
}

void interpolate_whole_vectors(Shader& shader) {
  if (!shader.extensions.has(Extension::MultisampleInterpolation)) return;
  const Tree& tree = shader.tree;
  for (const FunctionId function : shader.functions) {
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      const Expr& call = tree[id];
      if (call.kind != ExprKind::BuiltinCall || info(call.builtin()).role != ParameterRole::Interpolant) return;
      const Expr& interpolant = tree[call.first];
      if (interpolant.kind == ExprKind::Index && tree.type_of(interpolant.first).is_vector())
        move_component_outside(shader, id);
    });
  }
}

}  // namespace glvet
