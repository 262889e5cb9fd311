// Clamps gl_PointSize or gl_FragDepth, if the shader has it, however `main` returns.
//   after:  gl_FragDepth = gl_FragDepth > 0.0 ? min(gl_FragDepth, 1.0) : 0.0;
// Unlike `clamp`, that form turns a NaN into the lower bound.
#include "around_main.h"
#include "builder.h"
#include "passes/passes.h"

namespace glvet {
namespace {

void clamp_after_main(Shader& shader, BuiltinVariable which, float low, float high) {
  const VariableId output = shader.builtin(which);
  if (!output) return;
  Builder build(shader.tree);
  const ExprId is_above = build.binary(Op::Greater, build.variable(output), build.constant(low));
  const ExprId capped = build.builtin(known_name("min"), {build.variable(output), build.constant(high)});
  const ExprId clamped = build.select(is_above, capped, build.constant(low));
  run_after_main(shader, build.list({build.statement(build.assign(build.variable(output), clamped))}));
}

}  // namespace

void clamp_point_size(Shader& shader, const TranslateOptions& options) {
  clamp_after_main(shader, BuiltinVariable::PointSize, options.min_point_size, options.max_point_size);
}

void clamp_frag_depth(Shader& shader, const TranslateOptions& /*options*/) {
  clamp_after_main(shader, BuiltinVariable::FragDepth, 0, 1);
}

}  // namespace glvet
