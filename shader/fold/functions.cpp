// The built-ins that take a vector or a matrix as a whole.
#include <algorithm>
#include <cmath>

#include "fold/arithmetic.h"

namespace glvet {
namespace {

// A vector or a matrix by columns, with zeros after it.
using Floats = std::array<float, 16>;

float dot(const Floats& a, const Floats& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]; }

// What is left of a square matrix without one column and one row.
Floats minor_of(const Floats& matrix, uint32_t size, uint32_t column, uint32_t row) {
  Floats rest{};
  for (uint32_t index = 0, count = 0; index < size * size; ++index) {
    if (index / size != column && index % size != row) rest[count++] = matrix[index];
  }
  return rest;
}

float determinant(const Floats& matrix, uint32_t size);

float cofactor(const Floats& matrix, uint32_t size, uint32_t column, uint32_t row) {
  const float value = determinant(minor_of(matrix, size, column, row), size - 1);
  return (column + row) % 2 == 0 ? value : -value;
}

float determinant(const Floats& matrix, uint32_t size) {
  if (size == 1) return matrix[0];
  float sum = 0;
  for (uint32_t row = 0; row < size; ++row) sum += matrix[row] * cofactor(matrix, size, 0, row);
  return sum;
}

float refract(const Floats& incident, const Floats& normal, float eta, uint32_t index) {
  const float cosine = dot(normal, incident);
  const float k = 1 - eta * eta * (1 - cosine * cosine);
  return k < 0 ? 0 : eta * incident[index] - (eta * cosine + std::sqrt(k)) * normal[index];
}

class Call {
 public:
  Call(BuiltinFunction function, std::span<const ConstantView> arguments)
      : function_(function), arguments_(arguments), type_(keyword_type(arguments[0].type)) {}

  Scalar result(uint32_t index, FoldHazard& hazard) const {
    const std::span<const Scalar> first(arguments_[0].components, type_.components);
    using enum BuiltinFunction;
    switch (function_) {
      case Any: return Scalar::of(std::ranges::any_of(first, &Scalar::as_bool));
      case All: return Scalar::of(std::ranges::all_of(first, &Scalar::as_bool));
      case Transpose: return first[index % type_.columns * type_.rows + index / type_.columns];
      case PackSnorm2x16:
      case PackUnorm2x16:
      case PackHalf2x16:
        return {pack_16(function_, first[0].as_float()) | uint32_t{pack_16(function_, first[1].as_float())} << 16};
      case UnpackSnorm2x16:
      case UnpackUnorm2x16:
      case UnpackHalf2x16: return Scalar::of(unpack_16(function_, static_cast<uint16_t>(first[0].bits >> 16 * index)));
      case Length:
      case Distance:
      case Dot:
      case Cross:
      case Normalize:
      case Faceforward:
      case Reflect:
      case Refract:
      case OuterProduct:
      case Determinant:
      case Inverse: return Scalar::of(linear_algebra(index, hazard));
      default: return fold_componentwise(function_, type_.base, components_at(index), hazard);
    }
  }

 private:
  std::array<Scalar, 3> components_at(uint32_t index) const {
    std::array<Scalar, 3> components{};
    for (size_t at = 0; at < arguments_.size(); ++at) components[at] = component(arguments_[at], index);
    return components;
  }

  Floats floats(size_t position) const {
    Floats values{};
    if (position >= arguments_.size()) return values;
    const ConstantView view = arguments_[position];
    std::transform(view.components, view.components + keyword_type(view.type).components, values.begin(),
                   [](Scalar scalar) { return scalar.as_float(); });
    return values;
  }

  float linear_algebra(uint32_t index, FoldHazard& hazard) const {
    const Floats a = floats(0);
    const Floats b = floats(1);
    const uint32_t size = type_.rows;
    const auto quotient = [&hazard](float dividend, float divisor) {
      if (divisor == 0) hazard = FoldHazard::OutsideDomain;
      return divisor == 0 ? 0 : dividend / divisor;
    };
    using enum BuiltinFunction;
    switch (function_) {
      case Dot: return dot(a, b);
      case Cross: return a[(index + 1) % 3] * b[(index + 2) % 3] - b[(index + 1) % 3] * a[(index + 2) % 3];
      case Normalize: return quotient(a[index], std::sqrt(dot(a, a)));
      case Faceforward: return dot(floats(2), b) < 0 ? a[index] : -a[index];
      case Reflect: return a[index] - 2 * dot(b, a) * b[index];
      case Refract: return refract(a, b, floats(2)[0], index);
      case OuterProduct: return a[index % size] * b[index / size];
      case Determinant: return determinant(a, size);
      case Inverse: return quotient(cofactor(a, size, index % size, index / size), determinant(a, size));
      default: {  // a length is a distance from zero
        const Floats difference{a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]};
        return std::sqrt(dot(difference, difference));
      }
    }
  }

  BuiltinFunction function_;
  std::span<const ConstantView> arguments_;
  const Type& type_;  // of the first argument
};

}  // namespace

Folded fold_builtin(const BuiltinOverload& overload, std::span<const ConstantView> arguments) {
  const Call call(overload.function, arguments);
  Folded folded{};
  for (uint32_t index = 0; index < keyword_type(overload.result).components; ++index) {
    folded.components[index] = call.result(index, folded.hazard);
  }
  return folded;
}

}  // namespace glvet
