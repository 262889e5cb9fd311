// Joins the checker to fold/, and folds what that leaves out: aggregates and selections.
#include <algorithm>
#include <array>

#include "check/expressions.h"

namespace glvet {
namespace {

// Scalars copied or compared for the aggregates of one shader. Each aggregate is small, but not their number.
constexpr uint64_t kMaxFoldingWork = uint64_t{1} << 25;

bool spend(Context& context, Expr& expr, uint32_t scalars) {
  const bool was_spent = context.state.folding_work > kMaxFoldingWork;
  context.state.folding_work += scalars;
  if (context.state.folding_work <= kMaxFoldingWork) return true;
  if (!was_spent) context.report(Diag::TooMuchFolding, expr.where);
  expr.type = {};
  return false;
}

ConstantView view(const Tree& tree, ExprId id) { return {tree[id].type, tree.value_of(id).data()}; }

std::span<const ConstantView> argument_views(Context& context, const Expr& expr) {
  context.constant_arguments.clear();
  for (const ExprId id : context.tree.chain(expr.first)) context.constant_arguments.push_back(view(context.tree, id));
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

void adopt(Context& context, Expr& expr, const Folded& folded) {
  if (folded.hazard != FoldHazard::None) context.report(Diag::UndefinedConstant, expr.where, {describe(folded.hazard)});
  become_constant(expr, context.tree.add_value({folded.components.data(), context.tree[expr.type].components}));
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

void fold_operator(Context& context, Expr& expr) {
  Tree& tree = context.tree;
  const ConstantView left = view(tree, expr.first);
  const ConstantView right = view(tree, tree[expr.first].next);
  if (tree[left.type].is_basic()) {
    adopt(context, expr, fold_binary(expr.op, left, right, expr.type));
  } else if (spend(context, expr, tree[left.type].components)) {
    const bool equal = are_equal(tree.types, left.type, left.components, right.components);
    become_constant(expr, tree.add_value(Scalar::of(equal == (expr.op == Op::Equal))));
  }
}

void fold_aggregate(Context& context, Expr& expr) {
  Tree& tree = context.tree;
  if (!spend(context, expr, tree[expr.type].components)) return;
  for (const ExprId id : tree.chain(expr.first)) {
    const ValueId part = tree.copy_value(tree[id].value, tree.type_of(id).components);
    if (!expr.value) expr.value = part;
  }
}

void fold_swizzle(Context& context, Expr& expr) {
  Folded folded{};
  const std::span<const Scalar> whole = context.tree.value_of(expr.first);
  for (uint32_t at = 0; at < context.tree[expr.type].rows; ++at) folded.components[at] = whole[expr.component(at)];
  adopt(context, expr, folded);
}

// A part shares the whole's components.
void fold_part(Context& context, Expr& expr, uint32_t position, uint32_t offset) {
  Tree& tree = context.tree;
  const Expr& whole = tree[expr.first];
  const ValueId value{whole.value.index + offset};
  if (tree[expr.type].is_basic()) {
    become_constant(expr, value);
  } else if (whole.kind == ExprKind::Construct) {
    collapse(context, expr, tree.operand(expr.first, position));
  } else {
    expr.value = value;
  }
}

void fold_choice(Context& context, Expr& expr, ExprId chosen) {
  const Precision precision = expr.precision;
  collapse(context, expr, chosen);
  expr.precision = precision;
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

void fold(Context& context, Expr& expr) {
  Tree& tree = context.tree;
  const Expr& first = tree[expr.first];
  switch (expr.kind) {
    case ExprKind::Unary: adopt(context, expr, fold_unary(expr.op, view(tree, expr.first))); break;
    case ExprKind::Binary: fold_operator(context, expr); break;
    case ExprKind::Swizzle: fold_swizzle(context, expr); break;
    case ExprKind::Comma:
      if (!expr.has_effects) fold_choice(context, expr, first.next);
      break;
    case ExprKind::Select:
      fold_choice(context, expr, tree.scalar_of(expr.first).as_bool() ? first.next : tree[first.next].next);
      break;
    case ExprKind::Field:
      fold_part(context, expr, expr.payload, tree.types.field_of(first.type, expr.payload).start);
      break;
    case ExprKind::Index: {
      const uint32_t position = tree.scalar_of(first.next).bits;
      fold_part(context, expr, position, position * tree[expr.type].components);
      break;
    }
    case ExprKind::Construct:
      if (tree[expr.type].is_basic()) {
        adopt(context, expr, fold_constructor(expr.type, argument_views(context, expr)));
      } else {
        fold_aggregate(context, expr);
      }
      break;
    case ExprKind::BuiltinCall:
      if (info(expr.builtin()).folds)
        adopt(context, expr, fold_builtin(info(expr.builtin()), argument_views(context, expr)));
      break;
    default: break;
  }
}

}  // namespace glvet
