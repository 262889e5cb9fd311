// packSnorm2x16 and its like.
#include <algorithm>
#include <cmath>

#include "fold/arithmetic.h"

namespace glvet {
namespace {

constexpr uint32_t kHalfSign = 0x8000;
constexpr uint32_t kHalfInfinity = 0x7C00;
constexpr uint32_t kHalfNan = 0x7FFF;

// Rounds to the nearest, and a tie to even.
uint32_t to_half(float value) {
  if (std::isnan(value)) return kHalfNan;
  const uint32_t sign = std::signbit(value) ? kHalfSign : 0;
  const float magnitude = std::abs(value);
  if (magnitude >= 65520) return sign | kHalfInfinity;
  // Subnormal numbers share the lowest exponent. A significand's leading 1 carries into the exponent's field.
  const int exponent = std::ilogb(std::max(magnitude, 0x1p-14F));
  const float significand = round_even(std::ldexp(magnitude, 10 - exponent));
  return sign | ((static_cast<uint32_t>(exponent + 14) << 10) + static_cast<uint32_t>(significand));
}

float from_half(uint32_t bits) {
  const uint32_t exponent = bits >> 10 & 31;
  const uint32_t fraction = bits & 1023;
  const float magnitude = exponent == 0
                              ? static_cast<float>(fraction) * 0x1p-24F
                              : Scalar{(exponent == 31 ? 255 : exponent + 112) << 23 | fraction << 13}.as_float();
  return (bits & kHalfSign) != 0 ? -magnitude : magnitude;
}

}  // namespace

uint16_t pack_16(BuiltinFunction function, float value, Folded& folded) {
  if (function == BuiltinFunction::PackHalf2x16) return static_cast<uint16_t>(to_half(value));
  const bool is_signed = function == BuiltinFunction::PackSnorm2x16;
  const float lowest = is_signed ? -1 : 0;
  const float clamped = value > lowest ? std::min(value, 1.0F) : lowest;  // NaN too
  return static_cast<uint16_t>(
      static_cast<int32_t>(round_nearest(clamped * (is_signed ? 32767.0F : 65535.0F), folded)));
}

float unpack_16(BuiltinFunction function, uint16_t bits) {
  if (function == BuiltinFunction::UnpackHalf2x16) return from_half(bits);
  if (function == BuiltinFunction::UnpackUnorm2x16) return static_cast<float>(bits) / 65535;
  return std::max(static_cast<float>(static_cast<int16_t>(bits)) / 32767, -1.0F);
}

}  // namespace glvet
