// The passes that harden() and apply_workarounds() put in order. Each one's contract is at the top of its file.
#pragma once

#include <string_view>

#include "passes/growth.h"
#include "shader.h"
#include "translate_options.h"

namespace glvet {

using PassFunction = void(Shader& shader, const TranslateOptions& options);

PassFunction defer_initializers;
PassFunction supply_draw_id;
PassFunction settle_order;
PassFunction settle_outputs;
PassFunction budget_loops;
PassFunction guard_texel_fetch;
PassFunction guard_integers;
PassFunction clamp_indices;
PassFunction clamp_point_size;
PassFunction clamp_frag_depth;
PassFunction hoist_from_switches;
PassFunction zero_variables;
PassFunction zero_outputs;

PassFunction rewrite_do_loops;
PassFunction unfold_short_circuits;
PassFunction and_true_in_loops;
PassFunction rewrite_integer_minus;
PassFunction rewrite_float_minus;
PassFunction rewrite_texel_fetch_offset;
PassFunction scalarize_constructors;
PassFunction preset_point_size;

// As defer_initializers, for a target that takes fewer kinds of initialiser outside a function.
void defer_initializers_unless(bool (*can_stay)(const Tree&, ExprId), Shader& shader);

inline void run_pass(std::string_view name, PassFunction& pass, Shader& shader, const TranslateOptions& options) {
  if (is_overgrown(shader.tree)) return;
  const uint32_t nodes = shader.tree.live_node_count();
  pass(shader, options);
  const uint64_t steps = nodes + (kStepsToMakeNode + kStepsToEmitNode) * (shader.tree.live_node_count() - nodes);
  // A pass that ran out of work may have stopped half way.
  if (shader.tree.work.spend(steps)) options.observer.after(name, shader);
}

// Runs a pass if its switch is on, under the switch's name.
inline void run_pass(Switch which, PassFunction& pass, Shader& shader, const TranslateOptions& options) {
  if (options.switches.has(which)) run_pass(name_of(which), pass, shader, options);
}

}  // namespace glvet
