// Decides which built-in outputs the code has, since having one changes what is drawn. It runs ahead of the optimiser
// and the safety passes, so neither can change the answer.
//   before:  if (false) gl_FragDepth = 0.9;
//   after:   float g;  ...  if (false) g = 0.9;
// An output that is not active becomes a plain global, as browsers drop it. So do gl_FragDepth and gl_SampleMask if
// active code only reads them: unwritten, they leave the rasteriser's values in force. gl_Position and the distances
// stay, as the next stage reads them and zero clips nothing.
// A colour array that may be an argument becomes a global too, which is copied out after `main`: the driver's array can
// be shorter than the type that the source sees.
#include <algorithm>

#include "around_main.h"
#include "builder.h"
#include "passes/passes.h"
#include "passes/private_copies.h"
#include "passes/ranges.h"

namespace glvet {
namespace {

bool is_a_parameter_type(const Shader& shader, TypeId type) {
  for (const FunctionId function : shader.functions) {
    for (const VariableId parameter : shader.tree.parameters(function)) {
      if (shader.tree[parameter].type == type) return true;
    }
  }
  return false;
}

void detach_if_passed(Shader& shader, BuiltinVariable which, Switches switches) {
  Tree& tree = shader.tree;
  const VariableId id = shader.builtin(which);
  if (!id || !is_a_parameter_type(shader, tree[id].type)) return;
  Builder build(tree);
  copy_out_after_main(shader, which, tree[id].name, usable_indices(shader, build.variable(id)));

  // The global stands for an output, so that switch covers it too.
  if (switches.has(Switch::ZeroVariables) || !switches.has(Switch::ZeroOutputs)) return;
  const Type& type = tree[tree[id].type];
  StmtList zeros{};
  for (int32_t at = 0; std::cmp_less(at, type.length); ++at) {
    const ExprId element = build.index(build.variable(id), build.constant(at));
    tree.append(zeros, build.statement(build.assign(element, build.constant(type.element, Scalar{}))));
  }
  run_before_main(shader, zeros);
}

}  // namespace

void settle_outputs(Shader& shader, const TranslateOptions& options) {
  using enum BuiltinVariable;
  for (const BuiltinVariable which : {PointSize, FragColor, FragData, SecondaryFragColor, SecondaryFragData}) {
    if (!shader.tree[shader.builtin(which)].is_active) make_private(shader, which);
  }
  for (const BuiltinVariable which : {FragDepth, SampleMask}) {
    if (!shader.tree[shader.builtin(which)].is_actively_written) make_private(shader, which);
  }
  if (!shader.builtin(FragDepth)) shader.depth_layout = DepthLayout::Unspecified;
  for (const BuiltinVariable which : {FragData, SecondaryFragData}) detach_if_passed(shader, which, options.switches);
}

}  // namespace glvet
