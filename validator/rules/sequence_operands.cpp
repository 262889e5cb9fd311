// The types that `?:` and `,` may not take, though the language would let them.
#include "rules/rules.h"

namespace glvet {
namespace {

bool fits_comma(const Context& context, TypeId type) {
  const Types& types = context.tree.types;
  if (types.struct_of(types.without_array(type)).is_block) return false;
  const bool is_restricted = context.environment().spec == Spec::WebGL2 && context.is_webgl();
  return !is_restricted || (type != kVoid && !types[type].has_array);
}

bool fits_select(const Context& context, TypeId type) {
  if (!context.is_webgl()) return !context.tree[type].has_sampler;
  return type == kVoid && context.environment().spec == Spec::WebGL1;
}

}  // namespace

void check_sequence_operands(Context& context) {
  const Tree& tree = context.tree;
  for (const Expr& expr : context.facts.sequences) {
    const TypeId first = tree[expr.first].type;
    const TypeId second = tree[tree[expr.first].next].type;
    if (expr.kind == ExprKind::Select) {
      if (!fits_select(context, second)) context.report(Diag::SelectOperand, expr.where, {second});
    } else if (!fits_comma(context, first) || !fits_comma(context, second)) {
      context.report(Diag::CommaOperand, expr.where, {fits_comma(context, first) ? second : first});
    }
  }
}

}  // namespace glvet
