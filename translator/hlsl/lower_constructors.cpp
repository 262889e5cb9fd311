// HLSL has no diagonal, no growing of a matrix and no surplus components.
#include <algorithm>
#include <array>

#include "hlsl/lowering.h"

namespace glvet::hlsl {

// The operands are pure by now.
void Lowering::constructor(ExprId id) {
  const Type& type = tree_.type_of(id);
  const Type& first = tree_.type_of(tree_[id].first);
  const bool is_alone = !tree_[tree_[id].first].next;
  if (is_alone && first.is_scalar()) {
    if (type.is_matrix()) diagonal_matrix(id);
    return;
  }
  if (is_alone && first.is_matrix() && type.is_matrix()) {
    if (type.columns > first.columns || type.rows > first.rows) resized_matrix(id);
    return;
  }
  uint32_t given = 0;
  bool has_matrix = false;
  for (const ExprId operand : tree_.operands(id)) {
    given += tree_.type_of(operand).components;
    has_matrix |= tree_.type_of(operand).is_matrix();
  }
  if (has_matrix || given != type.components) take_components(id);
}

void Lowering::diagonal_matrix(ExprId id) {
  const Type& type = tree_.type_of(id);
  const ExprId scalar = tree_[id].first;
  share(scalar);
  ExprList components{};
  for (uint32_t at = 0; at < type.components; ++at) {
    tree_.append(components, at / type.rows == at % type.rows ? build_.clone(scalar) : build_.constant(0.0F));
  }
  tree_[id].first = components.first;
}

void Lowering::resized_matrix(ExprId id) {
  const Type& type = tree_.type_of(id);
  const ExprId matrix = tree_[id].first;
  const Type& given = tree_.type_of(matrix);
  share(matrix);
  ExprList parts{};
  for (uint32_t column = 0; column < type.columns; ++column) {
    uint32_t row = column < given.columns ? std::min(type.rows, given.rows) : 0;
    if (row > 0) tree_.append(parts, prefix_of(column_of(matrix, column), row));
    for (; row < type.rows; ++row) tree_.append(parts, build_.constant(row == column ? 1.0F : 0.0F));
  }
  tree_[id].first = parts.first;
}

void Lowering::take_components(ExprId id) {
  uint32_t missing = tree_.type_of(id).components;
  ExprList parts{};
  for (const ExprId operand : tree_.operands(id)) {
    const Type& given = tree_.type_of(operand);
    if (given.is_matrix()) share(operand);
    for (uint32_t column = 0; column < given.columns && missing > 0; ++column) {
      const uint32_t taken = std::min<uint32_t>(missing, given.rows);
      tree_.append(parts, prefix_of(given.is_matrix() ? column_of(operand, column) : tree_.detach(operand), taken));
      missing -= taken;
    }
  }
  tree_[id].first = parts.first;
}

ExprId Lowering::column_of(ExprId matrix, uint32_t column) {
  return build_.index(build_.clone(matrix), build_.constant(column));
}

ExprId Lowering::prefix_of(ExprId vector, uint32_t size) {
  static constexpr std::array<uint32_t, 3> kInOrder = {0, 1, 2};
  return size == tree_.type_of(vector).rows ? vector : build_.swizzle(vector, {kInOrder.data(), size});
}

}  // namespace glvet::hlsl
