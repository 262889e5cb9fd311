// Only outputs may be invariant, and in ES 1.00 a fragment shader's inputs, which must match them.
#include "rules/rules.h"

namespace glvet {

void check_invariant_storage(Context& context, Storage storage, Location where) {
  const bool is_matching_input =
      storage == Storage::Input && context.has(Trait::MatchingInvariance) && context.shader.stage == Stage::Fragment;
  if (storage != Storage::Output && !is_matching_input) {
    context.report(Diag::NotInvariant, where,
                   {context.has(Trait::MatchingInvariance) ? "a varying or an output" : "an output"});
  }
}

void check_invariance(Context& context) {
  for (const Facts::Mention& mention : context.facts.invariants) {
    const Variable& variable = context.tree[mention.variable];
    const bool is_interpolated = variable.builtin != BuiltinVariable::FrontFacing;
    check_invariant_storage(context, is_interpolated ? variable.storage : Storage::Global, mention.where);
  }
}

}  // namespace glvet
