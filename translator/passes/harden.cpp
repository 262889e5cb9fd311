#include "passes/harden.h"

#include "optimizer/optimizer.h"
#include "passes/passes.h"

namespace glvet {

void harden(Shader& shader, const TranslateOptions& options) {
  options.observer.after("validate", shader);

  // From here on, all that is not constant is inside a function.
  run_pass("defer-initializers", defer_initializers, shader, options);
  run_pass("supply-draw-id", supply_draw_id, shader, options);
  run_pass("settle-outputs", settle_outputs, shader, options);

  // Ahead of the safety passes, so that it can't undo them.
  if (optimizes(options)) run_pass(Switch::Optimize, optimize, shader, options);
  // The order is settled after the optimiser, which can make statements that depend on it.
  run_pass("settle-order", settle_order, shader, options);

  if (options.loop_budget != 0) run_pass("loop-budget", budget_loops, shader, options);
  if (!has_trait(options.target, TargetTrait::FetchesZeroOutside))
    run_pass(Switch::GuardTexelFetch, guard_texel_fetch, shader, options);
  run_pass(Switch::GuardIntegers, guard_integers, shader, options);
  run_pass(Switch::ClampIndices, clamp_indices, shader, options);
  run_pass(Switch::ClampPointSize, clamp_point_size, shader, options);
  run_pass(Switch::ClampFragDepth, clamp_frag_depth, shader, options);

  // Zeroing comes last: its code must run first, and no budget may cut its loops short.
  if (options.switches.has(Switch::ZeroVariables))
    run_pass("hoist-from-switches", hoist_from_switches, shader, options);
  run_pass(Switch::ZeroVariables, zero_variables, shader, options);
  run_pass(Switch::ZeroOutputs, zero_outputs, shader, options);
}

}  // namespace glvet
