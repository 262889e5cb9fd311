// The built-ins that take a vector or a matrix as a whole.
#include <algorithm>
#include <bit>
#include <cmath>

#include "fold/arithmetic.h"

namespace glvet {
namespace {

// A vector or a matrix by columns, with zeros after it.
using Floats = std::array<float, 16>;

float dot(const Floats& a, const Floats& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]; }

// Some columns and as many rows of a square matrix, each as a set of bits.
struct Minor {
  const Floats& matrix;
  uint32_t size;
  uint32_t columns = (1U << size) - 1;
  uint32_t rows = (1U << size) - 1;

  Minor without(uint32_t column, uint32_t row) const {
    return {matrix, size, columns & ~(1U << column), rows & ~(1U << row)};
  }
};

// Expands along the first column.
float determinant(const Minor& part) {
  const auto column = static_cast<uint32_t>(std::countr_zero(part.columns));
  float sum = 0;
  float sign = 1;
  for (uint32_t rows = part.rows; rows != 0; rows &= rows - 1, sign = -sign) {
    const auto row = static_cast<uint32_t>(std::countr_zero(rows));
    const float element = part.matrix[column * part.size + row];
    if (part.rows == 1U << row) return element;
    sum += element * sign * determinant(part.without(column, row));
  }
  return sum;
}

float quotient(float dividend, float divisor, Folded& folded) {
  if (divisor == 0) folded.hazard = FoldHazard::OutsideDomain;
  return divisor == 0 ? 0 : dividend / divisor;
}

void invert(const Minor& whole, Folded& folded) {
  const float divisor = determinant(whole);
  for (uint32_t index = 0; index < whole.size * whole.size; ++index) {
    const uint32_t column = index % whole.size;
    const uint32_t row = index / whole.size;
    const float minor = determinant(whole.without(column, row));
    folded.components[index] = Scalar::of(quotient((column + row) % 2 == 0 ? minor : -minor, divisor, folded));
  }
}

// About the most arithmetic operations that one component of the result takes.
uint32_t operations_per_component(BuiltinFunction function, const Type& first) {
  if (function == BuiltinFunction::Determinant) return 4 * first.components;
  return function == BuiltinFunction::Inverse ? first.components : 8;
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

  void fold(uint32_t components, Folded& folded) const {
    folded.steps = kStepsPerOperation * operations_per_component(function_, type_) * components;
    if (function_ == BuiltinFunction::Inverse) return invert({floats(0), type_.rows}, folded);
    for (uint32_t index = 0; index < components; ++index) folded.components[index] = result(index, folded);
  }

 private:
  Scalar result(uint32_t index, Folded& folded) const {
    const std::span<const Scalar> first(arguments_[0].components, type_.components);
    using enum BuiltinFunction;
    switch (function_) {
      case Any: return Scalar::of(std::ranges::any_of(first, &Scalar::as_bool));
      case All: return Scalar::of(std::ranges::all_of(first, &Scalar::as_bool));
      case Transpose: return first[index % type_.columns * type_.rows + index / type_.columns];
      case PackSnorm2x16:
      case PackUnorm2x16:
      case PackHalf2x16:
        return {pack_16(function_, first[0].as_float(), folded) |
                uint32_t{pack_16(function_, first[1].as_float(), folded)} << 16};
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
      case Determinant: return Scalar::of(linear_algebra(index, folded));
      default: return fold_componentwise(function_, type_.base, components_at(index), folded);
    }
  }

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

  float linear_algebra(uint32_t index, Folded& folded) const {
    const Floats a = floats(0);
    const Floats b = floats(1);
    const uint32_t size = type_.rows;
    using enum BuiltinFunction;
    switch (function_) {
      case Dot: return dot(a, b);
      case Cross: return a[(index + 1) % 3] * b[(index + 2) % 3] - b[(index + 1) % 3] * a[(index + 2) % 3];
      case Normalize: return quotient(a[index], std::sqrt(dot(a, a)), folded);
      case Faceforward: return dot(floats(2), b) < 0 ? a[index] : -a[index];
      case Reflect: return a[index] - 2 * dot(b, a) * b[index];
      case Refract: return refract(a, b, floats(2)[0], index);
      case OuterProduct: return a[index % size] * b[index / size];
      case Determinant: return determinant({a, size});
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

Folded fold_builtin(const BuiltinOverload& overload, std::span<const ConstantView> arguments, FoldRules rules) {
  Folded folded{.rules = rules};
  Call(overload.function, arguments).fold(keyword_type(overload.result).components, folded);
  return folded;
}

}  // namespace glvet
