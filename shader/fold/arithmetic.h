// What the folding of operators and of built-ins share.
#pragma once

#include <cmath>
#include <limits>

#include "fold/fold.h"

namespace glvet {

// So a float's overflow and its division by zero give infinities and NaNs.
static_assert(std::numeric_limits<float>::is_iec559);

// A scalar stands for every component of the vector or matrix that it meets.
inline Scalar component(ConstantView view, uint32_t index) {
  return view.components[keyword_type(view.type).is_scalar() ? 0 : index];
}

// Unlike std::rint, this doesn't depend on the host's rounding mode.
inline float round_even(float x) { return std::abs(x - std::trunc(x)) == 0.5F ? 2 * std::round(x / 2) : std::round(x); }

// One of Less to NotEqual. A NaN is unequal to everything, and the two zeros are equal.
bool compare(Op op, Base base, Scalar left, Scalar right);

// One component of a built-in's result. `base` is the first argument's. It may set `hazard`, and never clears it.
Scalar fold_componentwise(BuiltinFunction function, Base base, std::array<Scalar, 3> arguments, FoldHazard& hazard);

// One half of what packSnorm2x16, unpackSnorm2x16 and their like do.
uint16_t pack_16(BuiltinFunction function, float value);
float unpack_16(BuiltinFunction function, uint16_t bits);

}  // namespace glvet
