#include "optimizer/optimizer.h"

#include <algorithm>

#include "optimizer/keep_outputs.h"
#include "optimizer/steps.h"

namespace glvet {
namespace {

// Optimising costs several times what the rest does, so the largest legal shaders would take over a second.
constexpr uint32_t kMaxOptimizedNodes = 1U << 18;

bool has_invariant_output(const Shader& shader) {
  const auto is_invariant = [&](VariableId id) {
    return shader.tree[id].storage == Storage::Output && (shader.tree[id].is_invariant || shader.invariant_all);
  };
  return std::ranges::any_of(shader.globals, is_invariant) || std::ranges::any_of(shader.builtins, is_invariant);
}

void prune(Shader& shader, const TranslateOptions& options) {
  run_pass("simplify-branches", simplify_branches, shader, options);
  run_pass("remove-dead-code", remove_dead_code, shader, options);
}

void simplify(Shader& shader, const TranslateOptions& options) {
  run_pass("merge-declarations", merge_declarations, shader, options);
  run_pass("propagate", propagate, shader, options);
  prune(shader, options);
}

void run_steps(Shader& shader, const TranslateOptions& options) {
  // What is inlined, folded or grafted depends on the rest of the shader, and an invariant output must not.
  if (has_invariant_output(shader)) return prune(shader, options);

  // A fixed number of rounds keeps the time linear.
  simplify(shader, options);
  run_pass("inline-functions", inline_functions, shader, options);
  simplify(shader, options);
  run_pass("graft-expressions", graft_expressions, shader, options);
  run_pass("simplify-swizzles", simplify_swizzles, shader, options);
  run_pass("simplify-branches", simplify_branches, shader, options);
}

}  // namespace

void optimize(Shader& shader, const TranslateOptions& options) {
  if (shader.tree.exprs.size() + shader.tree.stmts.size() > kMaxOptimizedNodes) return;
  run_steps(shader, options);
  if (ships(options)) keep_outputs_active(shader);
}

void note_removals(const Shader& shader, ShaderInterface& interface) {
  const Tree& tree = shader.tree;
  // Each list is in the order of the globals.
  auto input = interface.inputs.begin();
  auto uniform = interface.uniforms.begin();
  auto block = interface.blocks.begin();
  for (const VariableId id : shader.globals) {
    const Variable& variable = tree[id];
    if (!variable.is_interface() || variable.is_builtin() || variable.storage == Storage::Output) continue;
    const bool is_block = tree.types.struct_of(tree.types.without_array(variable.type)).is_block;
    InterfaceVariable& listed = *(variable.storage == Storage::Input ? input : is_block ? block : uniform)++;
    listed.is_removed = listed.static_use && !variable.is_used;
  }
}

}  // namespace glvet
