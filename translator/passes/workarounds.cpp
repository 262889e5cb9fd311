#include "passes/workarounds.h"

#include "passes/passes.h"

namespace glvet {

void apply_workarounds(Shader& shader, const TranslateOptions& options) {
  run_pass(Switch::RewriteDoLoops, rewrite_do_loops, shader, options);
  run_pass(Switch::UnfoldShortCircuits, unfold_short_circuits, shader, options);
  // `&& true` comes after those two, so that it covers the new loops and stays an `&&`.
  run_pass(Switch::AndTrueInLoops, and_true_in_loops, shader, options);
  run_pass(Switch::RewriteIntegerMinus, rewrite_integer_minus, shader, options);
  run_pass(Switch::RewriteFloatMinus, rewrite_float_minus, shader, options);
  run_pass(Switch::RewriteTexelFetchOffset, rewrite_texel_fetch_offset, shader, options);
  run_pass(Switch::ScalarizeConstructors, scalarize_constructors, shader, options);
  run_pass(Switch::PresetPointSize, preset_point_size, shader, options);
}

}  // namespace glvet
