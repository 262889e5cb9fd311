#include <cmath>

#include "fold/arithmetic.h"

namespace glvet {
namespace {

// Out of range, these are the results of x86-64's conversions, which Chromium leaves it to. A negative value becomes a
// uint by way of int.
Scalar to_integer(float value, Base target) {
  if (target == Base::Int || value < 0) {
    return Scalar::of(std::abs(value) < 0x1p31F ? static_cast<int32_t>(value) : INT32_MIN);
  }
  return {value < 0x1p63F ? static_cast<uint32_t>(static_cast<uint64_t>(value)) : 0};
}

bool fits_integer(float value, Base target) {
  return target == Base::Int ? value >= -0x1p31F && value < 0x1p31F : value >= 0 && value < 0x1p32F;
}

Scalar convert(Scalar value, Base from, Base to) {
  if (from == to) return value;
  if (to == Base::Bool) return Scalar::of(from == Base::Float ? value.as_float() != 0 : value.as_bool());
  if (from == Base::Float) return to_integer(value.as_float(), to);
  if (to != Base::Float) return value;
  return Scalar::of(from == Base::Int ? static_cast<float>(value.as_int()) : static_cast<float>(value.bits));
}

// From a scalar, which fills the diagonal, or from a matrix, which is laid over the identity.
Folded construct_matrix(const Type& type, ConstantView argument) {
  const Type& from = keyword_type(argument.type);
  const Scalar diagonal = from.is_scalar() ? convert(*argument.components, from.base, Base::Float) : Scalar::of(1.0F);
  Folded folded{.steps = kStepsPerOperation * type.components};
  for (uint32_t column = 0; column < type.columns; ++column) {
    for (uint32_t row = 0; row < type.rows; ++row) {
      Scalar& value = folded.components[column * type.rows + row];
      if (column == row) value = diagonal;
      if (from.is_matrix() && column < from.columns && row < from.rows) {
        value = argument.components[column * from.rows + row];
      }
    }
  }
  return folded;
}

}  // namespace

Folded fold_constructor(TypeId result, std::span<const ConstantView> arguments) {
  const Type& type = keyword_type(result);
  if (type.is_matrix() && arguments.size() == 1 && !keyword_type(arguments[0].type).is_vector()) {
    return construct_matrix(type, arguments[0]);
  }
  Folded folded{.steps = kStepsPerOperation * type.components};
  uint32_t count = 0;
  for (const ConstantView argument : arguments) {
    const Type& from = keyword_type(argument.type);
    for (uint32_t index = 0; index < from.components && count < type.components; ++index) {
      if (from.base == Base::Float && type.is_integer())
        folded.depends_on_device |= !fits_integer(argument.components[index].as_float(), type.base);
      folded.components[count++] = convert(argument.components[index], from.base, type.base);
    }
  }
  // Only a lone scalar leaves components unfilled.
  for (; count < type.components; ++count) folded.components[count] = folded.components[0];
  return folded;
}

}  // namespace glvet
