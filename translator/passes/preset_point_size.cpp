// Has every vertex shader write gl_PointSize, which macOS reads whether or not it was set. It starts as the least size
// that the host has, unless zero_outputs has set it.
#include "around_main.h"
#include "builder.h"
#include "passes/passes.h"

namespace glvet {

void preset_point_size(Shader& shader, const TranslateOptions& options) {
  if (shader.stage != Stage::Vertex) return;
  const VariableId id = shader.instantiate(known_name("gl_PointSize"));
  Variable& size = shader.tree[id];
  if (size.is_used && options.switches.has(Switch::ZeroOutputs)) return;
  size.is_used = size.is_written = true;
  Builder build(shader.tree);
  const ExprId preset = build.assign(build.variable(id), build.constant(options.min_point_size));
  run_before_main(shader, build.list({build.statement(preset)}));
}

}  // namespace glvet
