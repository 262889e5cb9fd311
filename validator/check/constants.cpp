// Joins the checker to fold/, and folds what that leaves out: aggregates and selections.
#include <algorithm>
#include <utility>

#include "check/expressions.h"

namespace glvet {
namespace {

// The charge for each scalar of a compared aggregate. Each aggregate is small, but not their number.
constexpr uint32_t kStepsToCompare = 2;
constexpr uint32_t kStepsToCopy = 4;  // which bounds their memory too

bool spend(Context& context, Expr& expr, uint32_t steps) {
  if (context.tree.work.spend(steps)) return true;
  if (!std::exchange(context.state.folding_was_refused, true)) context.report(Diag::TooMuchFolding, expr.where);
  expr.type = {};
  expr.value = {};
  return false;
}

std::span<const ConstantView> operand_views(Context& context, const Expr& expr, FoldRules rules) {
  const Tree& tree = context.tree;
  context.constant_arguments.clear();
  for (const ExprId id : tree.chain(expr.first)) {
    const auto value = rules == FoldRules::Running ? tree.value_of(id) : context.browser_values.value_of(tree, id);
    context.constant_arguments.push_back({tree[id].type, value.data()});
  }
  return context.constant_arguments;
}

std::string_view describe(FoldHazard hazard) {
  switch (hazard) {
    case FoldHazard::DivisionByZero: return "it divides by zero";
    case FoldHazard::NegativeRemainder: return "an operand of '%' is negative";
    case FoldHazard::ShiftOutOfRange: return "the shift count is not from 0 to 31";
    case FoldHazard::Overflow: return "it overflows";
    default: return "an operand is outside the operation's domain";
  }
}

bool are_equal(const Types& types, TypeId id, const Scalar* left, const Scalar* right) {
  const Type& element = types[types.without_array(id)];
  const Scalar* end = left + types[id].components;
  if (!element.is_struct()) {
    return std::equal(left, end, right, [&](Scalar a, Scalar b) {
      return element.base == Base::Float ? a.as_float() == b.as_float() : a.bits == b.bits;
    });
  }
  const Struct& structure = types[element.structure];
  for (uint32_t at = 0; left != end; at = (at + 1) % structure.field_count) {
    const TypeId field = types[structure.field(at)].type;
    if (!are_equal(types, field, left, right)) return false;
    left += types[field].components;
    right += types[field].components;
  }
  return true;
}

// Folds an operation that gives a scalar, a vector or a matrix.
Folded compute(Context& context, const Expr& expr, FoldRules rules) {
  const Tree& tree = context.tree;
  const std::span<const ConstantView> operands = operand_views(context, expr, rules);
  const ConstantView first = operands.front();
  Folded folded{};
  switch (expr.kind) {
    case ExprKind::Unary: return fold_unary(expr.op, first);
    case ExprKind::Construct: return fold_constructor(expr.type, operands);
    case ExprKind::BuiltinCall: return fold_builtin(info(expr.builtin()), operands, rules);
    case ExprKind::Swizzle:
      for (uint32_t at = 0; at < tree[expr.type].rows; ++at)
        folded.components[at] = first.components[expr.component(at)];
      return folded;
    default:
      if (tree[first.type].is_basic()) return fold_binary(expr.op, first, operands[1], expr.type, rules);
      const bool equal = are_equal(tree.types, first.type, first.components, operands[1].components);
      folded.components[0] = Scalar::of(equal == (expr.op == Op::Equal));
      folded.steps = kStepsToCompare * tree[first.type].components;
      return folded;
  }
}

void fold_operation(Context& context, Expr& expr) {
  Tree& tree = context.tree;
  const Folded folded = compute(context, expr, FoldRules::Running);
  if (!spend(context, expr, folded.steps)) return;
  if (folded.hazard != FoldHazard::None) context.report(Diag::UndefinedConstant, expr.where, {describe(folded.hazard)});
  const uint32_t count = tree[expr.type].components;
  const ValueId value = tree.add_value({folded.components.data(), count});
  if (folded.is_disputed || context.browser_values.differ()) {
    const Folded in_browsers = compute(context, expr, FoldRules::Browser);
    if (!spend(context, expr, in_browsers.steps)) return;
    context.browser_values.set(tree, value, {in_browsers.components.data(), count});
  }
  become_constant(expr, value);
}

void fold_aggregate(Context& context, Expr& expr) {
  Tree& tree = context.tree;
  if (!spend(context, expr, kStepsToCopy * tree[expr.type].components)) return;
  for (const ExprId id : tree.chain(expr.first)) {
    const ValueId part = tree.copy_value(tree[id].value, tree.type_of(id).components);
    context.browser_values.copy(tree, tree[id].value, part, tree.type_of(id).components);
    if (!expr.value) expr.value = part;
  }
}

// Browsers have selected `theirs` where the code selects the value that `expr` has.
void note_browsers_choice(Context& context, Expr& expr, ValueId theirs) {
  Tree& tree = context.tree;
  const uint32_t count = tree[expr.type].components;
  if (theirs == expr.value || !spend(context, expr, kStepsToCopy * count)) return;
  expr.value = tree.copy_value(expr.value, count);
  context.browser_values.copy(tree, theirs, expr.value, count);
}

// A part shares the whole's components.
void fold_part(Context& context, Expr& expr, uint32_t position, uint32_t offset) {
  Tree& tree = context.tree;
  const Expr& whole = tree[expr.first];
  const ValueId value{whole.value.index + offset};
  if (tree[expr.type].is_basic()) return become_constant(expr, value);
  if (whole.kind == ExprKind::Construct) collapse(context, expr, tree.operand(expr.first, position));
  expr.value = value;
}

void fold_element(Context& context, Expr& expr) {
  const Tree& tree = context.tree;
  const Expr& whole = tree[expr.first];
  const uint32_t size = tree[expr.type].components;
  const uint32_t position = tree.scalar_of(whole.next).bits;
  const ValueId theirs{whole.value.index + context.browser_scalar(whole.next).bits * size};
  fold_part(context, expr, position, position * size);
  note_browsers_choice(context, expr, theirs);
}

void fold_choice(Context& context, Expr& expr, ExprId chosen) {
  const Expr whole = expr;
  collapse(context, expr, chosen);
  expr.precision = whole.precision;
  expr.ends_in_constant = whole.ends_in_constant;
}

void fold_select(Context& context, Expr& expr) {
  const Tree& tree = context.tree;
  const ExprId if_true = tree[expr.first].next;
  const auto branch = [&](Scalar condition) { return condition.as_bool() ? if_true : tree[if_true].next; };
  const ValueId theirs = tree[branch(context.browser_scalar(expr.first))].value;
  fold_choice(context, expr, branch(tree.scalar_of(expr.first)));
  note_browsers_choice(context, expr, theirs);
}

}  // namespace

void become_constant(Expr& expr, ValueId value) {
  expr.kind = ExprKind::Constant;
  expr.op = Op::None;
  expr.first = {};
  expr.payload = 0;
  expr.height = 0;
  expr.value = value;
}

void take_browser_value(Context& context, ExprId id) {
  if (!context.browser_values.differ()) return;
  context.tree[id].value = context.tree.add_value(context.browser_values.value_of(context.tree, id));
}

void fold(Context& context, Expr& expr) {
  Tree& tree = context.tree;
  if (!spend(context, expr, 0)) return;
  const Expr& first = tree[expr.first];
  switch (expr.kind) {
    case ExprKind::Unary:
    case ExprKind::Binary:
    case ExprKind::Swizzle: return fold_operation(context, expr);
    case ExprKind::Construct:
      return tree[expr.type].is_basic() ? fold_operation(context, expr) : fold_aggregate(context, expr);
    case ExprKind::BuiltinCall:
      if (info(expr.builtin()).folds) fold_operation(context, expr);
      return;
    case ExprKind::Comma:
      if (!expr.has_effects) fold_choice(context, expr, first.next);
      return;
    case ExprKind::Select: return fold_select(context, expr);
    case ExprKind::Field:
      return fold_part(context, expr, expr.payload, tree.types.field_of(first.type, expr.payload).start);
    case ExprKind::Index: return fold_element(context, expr);
    default: return;
  }
}

}  // namespace glvet
