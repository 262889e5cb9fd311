#include "optimizer/folder.h"

#include <algorithm>
#include <cmath>

#include "passes/ranges.h"

namespace glvet {
namespace {

// Whether each operand is converted to a precision that was declared, whatever its own is.
bool converts_operands(const Tree& tree, const Expr& expr) {
  return expr.kind == ExprKind::Call || (expr.kind == ExprKind::Assign && expr.op == Op::None) ||
         (expr.kind == ExprKind::Construct && tree[expr.type].is_struct());
}

bool is_finite(const Type& type, const Scalar* components) {
  return type.base != Base::Float || std::all_of(components, components + type.components,
                                                 [](Scalar scalar) { return std::isfinite(scalar.as_float()); });
}

}  // namespace

ValueId Folder::rewrite(ExprId root) {
  value(root) = evaluate(root);
  spell(root);
  return value(root);
}

// Leaves a node whose value is known as it is: its parent decides whether to spell the value.
ValueId Folder::evaluate(ExprId id) {
  Expr& expr = tree_[id];
  if (expr.is_constant) return expr.value;
  if (expr.kind == ExprKind::Variable) return read(expr);
  bool are_all_known = true;
  for (const ExprId operand : tree_.operands(id)) {
    value(operand) = evaluate(operand);
    are_all_known &= static_cast<bool>(value(operand));
  }
  if (is_conditional(expr) && value(expr.first)) return choose(id);
  const ValueId folded = are_all_known ? fold(expr) : ValueId{};
  if (!folded) spell_operands(expr, are_all_known);
  return folded;
}

ValueId Folder::read(Expr& mention) {
  const Knowledge& known = variables_[mention.payload];
  if (known.copy_of) mention.payload = known.copy_of.index;
  return known.value;
}

// Folds a `?:`, `&&` or `||` whose first operand is known.
ValueId Folder::choose(ExprId id) {
  const Expr& expr = tree_[id];
  const bool holds = components(expr.first)->as_bool();
  if (expr.op == (holds ? Op::Or : Op::And)) return value(expr.first);
  const ExprId chosen = tree_.operand(id, expr.kind == ExprKind::Select && !holds ? 2 : 1);
  if (value(chosen)) return value(chosen);
  if (tree_[chosen].precision == expr.precision) {
    tree_.replace(id, tree_[chosen]);
  } else {
    spell(expr.first);
  }
  return {};
}

ValueId Folder::fold(const Expr& expr) {
  if (expr.kind == ExprKind::Index || expr.kind == ExprKind::Field) return fold_part(expr);
  views_.clear();
  for (const ExprId operand : tree_.chain(expr.first)) {
    // Devices differ on what `min`, a conversion and their like make of a NaN.
    if (!tree_.type_of(operand).is_basic() || !is_finite(tree_.type_of(operand), components(operand))) return {};
    views_.push_back({tree_[operand].type, components(operand)});
  }
  if (!tree_[expr.type].is_basic() || tree_.work.is_spent()) return {};
  switch (expr.kind) {
    case ExprKind::Unary: return keep(expr.type, fold_unary(expr.op, views_[0]));
    case ExprKind::Binary: return keep(expr.type, fold_binary(expr.op, views_[0], views_[1], expr.type));
    case ExprKind::Construct: return keep(expr.type, fold_constructor(expr.type, views_));
    case ExprKind::BuiltinCall:
      return info(expr.builtin()).folds ? keep(expr.type, fold_builtin(info(expr.builtin()), views_)) : ValueId{};
    case ExprKind::Swizzle: {
      Folded folded{};
      for (uint32_t at = 0; at < tree_[expr.type].rows; ++at) {
        folded.components[at] = views_[0].components[expr.component(at)];
      }
      return keep(expr.type, folded);
    }
    default: return {};
  }
}

// A part shares the whole's components.
ValueId Folder::fold_part(const Expr& expr) {
  const Expr& whole = tree_[expr.first];
  const uint32_t start = value(expr.first).index;
  if (expr.kind == ExprKind::Field) return {start + tree_.types.field_of(whole.type, expr.payload).start};
  const uint32_t position = components(whole.next)->bits;
  if (position >= tree_.types.index_count(whole.type)) return {};
  return {start + position * tree_[expr.type].components};
}

// What only the device can tell is left to it. Not every target can spell an infinity or a NaN.
ValueId Folder::keep(TypeId type, const Folded& folded) {
  const std::span<const Scalar> result(folded.components.data(), tree_[type].components);
  tree_.work.spend(folded.steps);
  if (folded.hazard != FoldHazard::None || folded.depends_on_device) return {};
  return is_finite(tree_[type], result.data()) ? tree_.add_value(result) : ValueId{};
}

void Folder::spell_operands(const Expr& expr, bool are_all_known) {
  if (expr.kind == ExprKind::Index) return spell_index(expr);
  const bool converts = converts_operands(tree_, expr);
  // With literals alone, the driver would have to fold what was left undone here, and might refuse it.
  if (are_all_known && !converts) return;
  // A shift has the precision of its first operand, and `,` and `?:` don't have that of theirs.
  const bool skips_first = expr.kind == ExprKind::Comma || expr.kind == ExprKind::Select;
  Precision kept = converts ? Precision::High : Precision::None;
  for (const ExprId operand : tree_.chain(skips_first ? tree_[expr.first].next : expr.first)) {
    if (!value(operand)) kept = std::max(kept, tree_[operand].precision);
    if (is_shift(expr.op)) break;
  }
  for (const ExprId operand : tree_.chain(expr.first)) {
    if (tree_[operand].precision <= kept) spell(operand);
  }
}

// A constant index that is out of range is an error, so it is clamped as a dynamic one would be.
void Folder::spell_index(const Expr& index) {
  const ExprId position = tree_[index.first].next;
  if (!value(position) || tree_[position].kind == ExprKind::Constant) return;
  const Scalar given = *components(position);
  const bool is_negative = tree_[position].type == kInt && given.as_int() < 0;
  const uint32_t clamped = is_negative ? 0 : std::min(given.bits, usable_indices(shader_, index.first) - 1);
  value(position) = tree_.add_value(Scalar::of(clamped));
  spell(position);
}

void Folder::spell(ExprId id) {
  const Expr& expr = tree_[id];
  const Type& type = tree_[expr.type];
  if (!value(id) || expr.kind == ExprKind::Constant || !type.is_basic()) return;
  // A vector or a matrix is longer than its name.
  if (expr.kind == ExprKind::Variable && !type.is_scalar()) {
    if (const Usage::OfVariable& uses = usage_[expr.variable()]; uses.mentions > uses.writes + 1) return;
  }
  tree_.replace(
      id,
      Expr{
          .kind = ExprKind::Constant, .is_constant = true, .type = expr.type, .where = expr.where, .value = value(id)});
}

const Scalar* Folder::components(ExprId id) {
  tree_[window_].value = value(id);
  return tree_.value_of(window_).data();
}

}  // namespace glvet
