// A lookup's offset is a constant within the device's range.
#include <algorithm>

#include "check/expressions.h"
#include "rules/rules.h"

namespace glvet {

void check_texel_offsets(Context& context) {
  const Tree& tree = context.tree;
  const int32_t least = context.environment().limit(Limit::MinTexelOffset);
  const int32_t most = context.environment().limit(Limit::MaxTexelOffset);
  const auto is_outside = [&](Scalar component) { return component.as_int() < least || component.as_int() > most; };
  for (const ExprId call : context.facts.offset_lookups) {
    const ExprId offset = tree.operand(call, info(tree[call].builtin()).role_position);
    if (!tree[offset].is_constant) {
      context.report(Diag::OffsetNotConstant, tree[offset].where);
      continue;
    }
    take_browser_value(context, offset);
    if (std::ranges::any_of(tree.value_of(offset), is_outside)) {
      context.report(Diag::OffsetOutOfRange, tree[offset].where, {least, most});
    }
  }
}

}  // namespace glvet
