#include "passes/ranges.h"

#include <algorithm>
#include <array>

#include "typing.h"

namespace glvet {
namespace {

constexpr Range kShiftCounts{0, 31};

Range of_constant(const Tree& tree, ExprId id) {
  Range range{INT64_MAX, INT64_MIN};
  for (const Scalar scalar : tree.value_of(id)) {
    const int64_t value = tree.type_of(id).base == Base::Int ? scalar.as_int() : int64_t{scalar.bits};
    range = {std::min(range.low, value), std::max(range.high, value)};
  }
  return range;
}

// ES 1.00's way to clamp an int: `clamp(float(i), 0.0, 7.0)`. Any other float might be a NaN, which clamp lets by.
std::optional<Range> of_float_clamp(const Shader& shader, const Expr& clamp) {
  const Tree& tree = shader.tree;
  if (!calls_builtin(clamp, BuiltinFunction::Clamp)) return {};
  const Expr& value = tree[clamp.first];
  const ExprId low = value.next;
  const ExprId high = tree[low].next;
  if (value.kind != ExprKind::Construct || tree[value.first].type != kInt) return {};
  if (tree[low].kind != ExprKind::Constant || tree[high].kind != ExprKind::Constant) return {};
  const float last = tree.scalar_of(high).as_float();
  const auto most = static_cast<float>(capacity(shader.version, Base::Float, clamp.precision).high);
  const bool is_usable = tree.scalar_of(low).bits == 0 && last >= 0 && last <= most;
  if (!is_usable) return {};
  // A bound with a fraction could round up.
  const auto whole = static_cast<int64_t>(last);
  return Range{0, static_cast<float>(whole) == last ? whole : whole + 1};
}

}  // namespace

Range capacity(Version version, Base base, Precision precision) {
  // An operation with no precision of its own takes its consumer's, which may be the lowest.
  const size_t level = static_cast<size_t>(std::max(precision, Precision::Low)) - 1;
  if (base == Base::Float || !has(version, Trait::WideIntegers)) {
    // An ES 1.00 device may keep an int in a float.
    const std::array<int64_t, 3> most{base == Base::Float ? 1 : 255, 1023, 1 << 24};
    return {-most[level], most[level]};
  }
  const int64_t count = int64_t{1} << std::array{9, 16, 32}[level];
  return base == Base::Uint ? Range{0, count - 1} : Range{-count / 2, count / 2 - 1};
}

uint32_t usable_indices(const Shader& shader, ExprId base) {
  const Tree& tree = shader.tree;
  while (tree[base].kind == ExprKind::Comma) base = tree.operand(base, 1);
  const uint32_t count = tree.types.index_count(tree[base].type);
  if (tree[base].kind != ExprKind::Variable || tree[tree[base].variable()].builtin != BuiltinVariable::FragData) {
    return count;
  }
  if (!shader.extensions.has(Extension::DrawBuffers)) return 1;
  const VariableId secondary = shader.builtin(BuiltinVariable::SecondaryFragData);
  return secondary ? std::min(count, tree[tree[secondary].type].length) : count;
}

bool Ranges::proves_index(const Expr& index) const {
  return of(tree_[index.first].next).is_inside({0, int64_t{usable_indices(shader_, index.first)} - 1});
}

bool Ranges::proves_divisor(const Expr& division) const {
  const Expr& dividend = tree_[division.first];
  const Range divisor = of_operand(dividend.next, std::max(dividend.precision, tree_[dividend.next].precision), depth_);
  return !divisor.has(0) && !divisor.has(-1);
}

bool Ranges::proves_shift_count(const Expr& shift) const { return of(tree_[shift.first].next).is_inside(kShiftCounts); }

Range Ranges::of(ExprId id, uint32_t depth) const {
  const Expr& expr = tree_[id];
  if (expr.kind == ExprKind::Constant) return of_constant(tree_, id);
  if (depth == 0) return anything(expr);
  switch (expr.kind) {
    case ExprKind::Variable:
      if (expr.payload >= variables_.size()) return anything(expr);
      return variables_[expr.payload].range.value_or(anything(expr));
    case ExprKind::Binary: return of_binary(expr, depth - 1);
    case ExprKind::Select: {
      const Range a = of_operand(tree_.operand(id, 1), expr.precision, depth - 1);
      const Range b = of_operand(tree_.operand(id, 2), expr.precision, depth - 1);
      return {std::min(a.low, b.low), std::max(a.high, b.high)};
    }
    case ExprKind::BuiltinCall: return of_builtin(expr, depth - 1);
    case ExprKind::Construct: return of_conversion(expr, depth - 1);
    default: return anything(expr);
  }
}

// A literal takes the precision of its operation, and may not survive that.
Range Ranges::of_operand(ExprId id, Precision precision, uint32_t depth) const {
  const Expr& operand = tree_[id];
  const Range range = of(id, depth);
  const bool may_narrow = operand.kind == ExprKind::Constant || operand.precision == Precision::None;
  const bool survives = !may_narrow || range.is_inside(capacity(shader_.version, tree_[operand.type].base, precision));
  return survives ? range : anything(operand);
}

Range Ranges::of_binary(const Expr& expr, uint32_t depth) const {
  const Range a = of_operand(expr.first, expr.precision, depth);
  const Range b = of_operand(tree_[expr.first].next, expr.precision, depth);
  const bool is_natural = a.low >= 0 && b.low >= 0;
  switch (expr.op) {
    case Op::Add: return unless_overflowing({a.low + b.low, a.high + b.high}, expr);
    case Op::Subtract: return unless_overflowing({a.low - b.high, a.high - b.low}, expr);
    case Op::Multiply:
      if (!is_natural || std::min(a.high, b.high) > INT32_MAX) break;
      return unless_overflowing({a.low * b.low, a.high * b.high}, expr);
    case Op::Divide:
      // ES 1.00 doesn't say how a quotient is rounded.
      if (!is_natural || b.low == 0) break;
      return {a.low / b.high, (a.high + (shader_.has(Trait::WideIntegers) ? 0 : b.low - 1)) / b.low};
    case Op::Remainder:
      if (!is_natural || b.low == 0) break;
      return {0, std::min(a.high, b.high - 1)};
    case Op::BitAnd:
      if (is_natural) return {0, std::min(a.high, b.high)};
      if (a.low >= 0 || b.low >= 0) return {0, a.low >= 0 ? a.high : b.high};
      break;
    default: break;
  }
  return anything(expr);
}

Range Ranges::of_builtin(const Expr& expr, uint32_t depth) const {
  // An integer `clamp` proves nothing: Qualcomm's is faulty.
  const bool is_min = calls_builtin(expr, BuiltinFunction::Min);
  if (!is_min && !calls_builtin(expr, BuiltinFunction::Max)) return anything(expr);
  const Range a = of_operand(expr.first, expr.precision, depth);
  const Range b = of_operand(tree_[expr.first].next, expr.precision, depth);
  if (is_min) return {std::min(a.low, b.low), std::min(a.high, b.high)};
  return {std::max(a.low, b.low), std::max(a.high, b.high)};
}

Range Ranges::of_conversion(const Expr& expr, uint32_t depth) const {
  const Expr& source = tree_[expr.first];
  const Base base = tree_[source.type].base;
  if (source.next || tree_[source.type].columns != 1) return anything(expr);
  if (base == Base::Bool) return {0, 1};
  if (source.type == kFloat) return of_float_clamp(shader_, source).value_or(anything(expr));
  if (base == Base::Float) return anything(expr);
  // A splat with no precision of its own narrows only as its operand would, which of_operand() sees to.
  if (base == tree_[expr.type].base && expr.precision == Precision::None) return of(expr.first, depth);
  return unless_overflowing(of(expr.first, depth), expr);
}

Range Ranges::anything(const Expr& expr) const {
  const Base base = tree_[expr.type].base;
  if (base == Base::Float) return capacity(shader_.version, base, Precision::High);
  // A device may have all 32 bits where its language promises fewer.
  return base == Base::Uint ? Range{0, UINT32_MAX} : Range{INT32_MIN, INT32_MAX};
}

Range Ranges::unless_overflowing(Range range, const Expr& expr) const {
  return range.is_inside(capacity(shader_.version, tree_[expr.type].base, expr.precision)) ? range : anything(expr);
}

}  // namespace glvet
