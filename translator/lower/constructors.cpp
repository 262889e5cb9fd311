// Lowering step `constructors`: spells out what GLSL's constructors leave implied.
//   before:  vec3(n, v4)               mat2(s)                          mat2(m3)
//   after:   vec3(float(n), v4.xy)     mat2(vec2(s, 0), vec2(0, s))     mat2(m3[0].xy, m3[1].xy)
// An operand that is named twice, and is more than a place, goes through a helper. Afterwards a matrix is made of
// exactly its columns. A scalar or vector is a conversion of one of its size, a splat of its own base, or exactly its
// components in scalars and vectors of its own base.
#include <array>
#include <map>

#include "fold/fold.h"
#include "lower/helper.h"
#include "lower/rewrite.h"

namespace glvet::lower {
namespace {

// Neighbouring components of one operand's column, or one constant.
struct Run {
  uint32_t operand;
  uint32_t column;
  uint32_t first;
  uint32_t count;

  static constexpr uint32_t kZero = 16;
  static constexpr uint32_t kOne = 17;
};

// The runs that make up each column.
class Layout {
 public:
  Layout(const Tree& tree, const Expr& constructor) : whole_(tree[constructor.type]) {
    const Type& first = tree.type_of(constructor.first);
    if (!tree[constructor.first].next && whole_.is_matrix() && !first.is_vector()) {
      take_corner(first);
    } else {
      take_in_order(tree, constructor);
    }
  }

  std::span<const Run> column(uint32_t index) const { return {runs_[index].data(), counts_[index]}; }
  bool repeats(uint32_t operand) const { return uses_[operand] > 1; }

 private:
  // Lays out a matrix that is made from a scalar, for the diagonal, or from a matrix of another size.
  void take_corner(const Type& given) {
    for (uint32_t column = 0; column < whole_.columns; ++column) {
      for (uint32_t row = 0; row < whole_.rows; ++row) {
        if (given.is_scalar()) {
          add(column, row == column ? 0 : Run::kZero, 0, 0);
        } else if (column < given.columns && row < given.rows) {
          add(column, 0, column, row);
        } else {
          add(column, row == column ? Run::kOne : Run::kZero, 0, 0);
        }
      }
    }
  }

  void take_in_order(const Tree& tree, const Expr& constructor) {
    uint32_t filled = 0;
    uint32_t operand = 0;
    for (const ExprId id : tree.chain(constructor.first)) {
      const Type& given = tree.type_of(id);
      for (uint32_t at = 0; at < given.components && filled < whole_.components; ++at) {
        add(filled++ / whole_.rows, operand, at / given.rows, at % given.rows);
      }
      ++operand;
    }
  }

  void add(uint32_t to_column, uint32_t operand, uint32_t column, uint32_t row) {
    uint32_t& count = counts_[to_column];
    Run& last = runs_[to_column][std::max(count, 1U) - 1];
    if (count > 0 && last.operand == operand && last.column == column && last.first + last.count == row) {
      ++last.count;
    } else {
      runs_[to_column][count++] = {operand, column, row, 1};
      ++uses_[operand];
    }
  }

  const Type& whole_;
  std::array<std::array<Run, 4>, 4> runs_{};
  std::array<uint32_t, 4> counts_{};
  std::array<uint32_t, Run::kOne + 1> uses_{};
};

bool is_cheap_to_repeat(const Tree& tree, ExprId id) {
  for (; tree[id].kind == ExprKind::Field || tree[id].kind == ExprKind::Index; id = tree[id].first) {
    const Expr& index = tree[tree[tree[id].first].next];
    if (index.first || index.has_effects) return false;
  }
  return tree[id].kind == ExprKind::Variable || tree[id].kind == ExprKind::Constant;
}

class ConstructorSpeller {
 public:
  explicit ConstructorSpeller(Lowering& lowering) : lowering_(lowering) {}

  void operator()(ExprId id) {
    const Expr& expr = tree_[id];
    if (tree_[expr.type].is_aggregate() || is_regular_constructor(tree_, expr)) return;
    if (tree_[expr.first].type == expr.type) return substitute(tree_, id, expr.first);
    const Layout layout(tree_, expr);
    std::array<ExprId, 16> operands{};
    uint32_t count = 0;
    bool needs_helper = false;
    for (const ExprId operand : tree_.operands(id)) {
      needs_helper |= layout.repeats(count) && !is_cheap_to_repeat(tree_, operand);
      operands[count++] = operand;
    }
    if (needs_helper) return turn_into_call(tree_, id, helper_for(expr, layout));
    substitute(tree_, id, assemble(expr.type, expr.precision, layout, operands));
  }

 private:
  FunctionId helper_for(const Expr& constructor, const Layout& layout) {
    std::string key(1, static_cast<char>(constructor.type.index));
    for (const ExprId operand : tree_.chain(constructor.first)) key += static_cast<char>(tree_[operand].type.index);
    FunctionId& function = helpers_[key];
    if (function) return function;
    Helper helper(lowering_);
    std::array<ExprId, 16> parameters{};
    uint32_t count = 0;
    for (const ExprId operand : tree_.chain(constructor.first)) {
      parameters[count++] = helper.parameter(tree_[operand].type).copy_in(tree_);
    }
    return function = helper.finish({tree_, assemble(constructor.type, Precision::High, layout, parameters)});
  }

  // Each conversion and column is as precise as the whole constructor was.
  ExprId assemble(TypeId type, Precision precision, const Layout& layout, std::span<const ExprId> operands) {
    const Type& whole = tree_[type];
    const TypeId column_type = vector_type(whole.base, whole.rows);
    ExprList columns{};
    for (uint32_t column = 0; column < whole.columns; ++column) {
      ExprList parts{};
      for (const Run& run : layout.column(column)) {
        if (run.operand >= Run::kZero) {
          tree_.append(parts, build_.constant(run.operand == Run::kOne ? 1.0F : 0.0F));
        } else {
          const ExprId operand = operands[run.operand];
          tree_.append(parts,
                       part(layout.repeats(run.operand) ? build_.clone(operand) : operand, run, whole.base, precision));
        }
      }
      const bool is_whole = tree_[parts.first].type == column_type;
      tree_.append(columns, is_whole ? parts.first : construct(column_type, precision, parts));
    }
    return whole.is_matrix() ? build_.construct(type, columns) : columns.first;
  }

  ExprId part(ExprId operand, const Run& run, Base base, Precision precision) {
    const TypeId type = vector_type(base, run.count);
    const Type& given = tree_.type_of(operand);
    if (tree_[operand].kind == ExprKind::Constant) {
      const Scalar* first = tree_.value_of(operand).data() + run.column * given.rows + run.first;
      const Folded folded = fold_constructor(type, std::array{ConstantView{vector_type(given.base, run.count), first}});
      const ValueId value = tree_.add_value({folded.components.data(), run.count});
      return tree_.add(Expr{.kind = ExprKind::Constant, .is_constant = true, .type = type, .value = value});
    }
    static constexpr std::array<uint32_t, 4> kInOrder = {0, 1, 2, 3};
    if (given.is_matrix()) operand = build_.index(operand, build_.constant(static_cast<int32_t>(run.column)));
    if (run.count != given.rows) operand = build_.swizzle(operand, std::span(kInOrder).subspan(run.first, run.count));
    return given.base == base ? operand : construct(type, precision, build_.list({operand}));
  }

  ExprId construct(TypeId type, Precision precision, ExprList parts) {
    const ExprId id = build_.construct(type, parts);
    if (takes_precision(tree_.types, type)) tree_[id].precision = precision;
    return id;
  }

  Lowering& lowering_;
  Tree& tree_ = lowering_.tree;
  Builder build_{tree_};
  std::map<std::string, FunctionId> helpers_;
};

}  // namespace

bool is_regular_constructor(const Tree& tree, const Expr& constructor) {
  const Type& whole = tree[constructor.type];
  const Type& first = tree.type_of(constructor.first);
  if (!whole.is_matrix() && !tree[constructor.first].next && first.columns == 1) {
    return first.rows == whole.rows || (first.is_scalar() && first.base == whole.base);
  }
  uint32_t given = 0;
  for (const ExprId operand : tree.chain(constructor.first)) {
    const Type& part = tree.type_of(operand);
    if (part.columns != 1 || part.base != whole.base || (whole.is_matrix() && part.rows != whole.rows)) return false;
    given += part.rows;
  }
  return given == whole.components;
}

void lower_constructors(Lowering& lowering) {
  rewrite_each(lowering, Feature::IrregularConstructor, ExprKind::Construct, ConstructorSpeller(lowering));
}

}  // namespace glvet::lower
