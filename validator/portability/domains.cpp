// Calls whose constant arguments are outside a built-in's domain, whatever the others are. Folding warns where all are
// constant.
#include <algorithm>

#include "portability/portability.h"

namespace glvet {
namespace {

double component_of(const Tree& tree, ExprId id, uint32_t index) {
  const Scalar value = tree.value_of(id)[tree.type_of(id).is_scalar() ? 0 : index];
  if (tree.type_of(id).base == Base::Float) return value.as_float();
  return tree.type_of(id).base == Base::Int ? static_cast<double>(value.as_int()) : static_cast<double>(value.bits);
}

// Whether both operands are constant, and some pair of their components passes the test.
bool any_pair(const Tree& tree, ExprId first, ExprId second, bool (*test)(double, double)) {
  if (!tree[first].value || !tree[second].value) return false;
  for (uint32_t at = 0; at < std::max(tree.type_of(first).components, tree.type_of(second).components); ++at) {
    if (test(component_of(tree, first, at), component_of(tree, second, at))) return true;
  }
  return false;
}

}  // namespace

void warn_of_domain(Context& context, const Expr& call) {
  const Tree& tree = context.tree;
  const ExprId first = call.first;
  const ExprId second = tree[first].next;
  const auto warn_if = [&](bool is_outside, std::string_view when, std::string_view advice) {
    if (is_outside) context.report(Diag::OutsideDomain, call.where, {info(call.builtin()).name, when, advice});
  };
  switch (info(call.builtin()).function) {
    case BuiltinFunction::Smoothstep:
      warn_if(any_pair(tree, first, second, [](double a, double b) { return a > b; }),
              "its first edge is above its second", "swap them, and subtract the result from 1.0");
      return warn_if(any_pair(tree, first, second, [](double a, double b) { return a == b; }), "its edges are equal",
                     "use step()");
    case BuiltinFunction::Clamp:
      return warn_if(any_pair(tree, second, tree[second].next, [](double a, double b) { return a > b; }),
                     "its minimum is above its maximum", "the order is clamp(x, least, most)");
    case BuiltinFunction::Pow:
      return warn_if(any_pair(tree, first, first, [](double base, double) { return base < 0; }), "its base is negative",
                     "raise the absolute value, and set the sign yourself");
    case BuiltinFunction::Mod:
      return warn_if(any_pair(tree, second, second, [](double divisor, double) { return divisor == 0; }),
                     "its divisor is zero", "the order is mod(x, divisor)");
    default: return;
  }
}

}  // namespace glvet
