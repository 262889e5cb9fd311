#include "optimizer/keep_outputs.h"

#include <vector>

#include "activity.h"
#include "around_main.h"
#include "passes/zero.h"

namespace glvet {

void keep_outputs_active(Shader& shader) {
  Tree& tree = shader.tree;
  std::vector<VariableId> outputs;
  const auto take = [&](VariableId id) {
    if (tree[id].storage != Storage::Output || !tree[id].is_active) return;
    tree[id].is_active = false;
    outputs.push_back(id);
  };
  for (const VariableId id : shader.builtins) take(id);
  for (const VariableId id : shader.globals) take(id);
  mark_active_variables(shader);

  Zeroer zeroer(shader, false);
  StmtList code{};
  for (const VariableId id : outputs) {
    if (!tree[id].is_active) zeroer.zero(id, tree[shader.functions.back()], code);
    tree[id].is_active = true;
  }
  run_before_main(shader, code);
  zeroer.add_helpers();
}

}  // namespace glvet
