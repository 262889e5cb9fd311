// The arrays that only a constant expression may index.
#include "rules/rules.h"

namespace glvet {
namespace {

// What kind of thing takes only a constant index; empty if any index will do.
std::string_view what_needs_constant(const Context& context, ExprId base) {
  const Tree& tree = context.tree;
  while (tree[base].kind == ExprKind::Comma) base = tree.operand(base, 1);
  const Variable& variable = tree[tree[base].kind == ExprKind::Variable ? tree[base].variable() : VariableId{}];
  if (context.has(Trait::LoopIndexedSamplers)) {
    const bool has_one_element =
        variable.builtin == BuiltinVariable::FragData && context.environment().spec == Spec::WebGL2;
    return has_one_element ? "an array of one in WebGL 2" : "";
  }
  const TypeId element = tree.types.without_array(tree[base].type);
  if (tree[element].is_sampler()) return "an array of samplers";
  if (tree.types.struct_of(element).is_block) return "an array of uniform blocks";
  const bool is_output = variable.storage == Storage::Output && !variable.is_builtin();
  return is_output && context.shader.stage == Stage::Fragment ? "a fragment output" : "";
}

}  // namespace

void check_constant_indices(Context& context) {
  for (const Expr& access : context.facts.dynamic_indices) {
    const std::string_view what = what_needs_constant(context, access.first);
    if (!what.empty())
      context.report(Diag::IndexNotConstant, access.where, {subject_of(context.tree, access.first), what});
  }
}

}  // namespace glvet
