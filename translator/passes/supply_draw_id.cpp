// Makes gl_DrawID a uniform that the host sets for each draw, since few drivers have it. It stays marked as built in,
// which tells the back ends to name and reflect it.
#include "passes/passes.h"

namespace glvet {

void supply_draw_id(Shader& shader, const TranslateOptions& /*options*/) {
  const VariableId draw_id = shader.builtin(BuiltinVariable::DrawID);
  if (!draw_id) return;
  shader.tree[draw_id].storage = Storage::Uniform;
  shader.globals.push_back(draw_id);
}

}  // namespace glvet
