// Arithmetic on sizes that stops at UINT32_MAX, which is beyond every limit.
#pragma once

#include <algorithm>
#include <cstdint>

namespace glvet {

constexpr uint32_t saturate(uint64_t value) { return static_cast<uint32_t>(std::min<uint64_t>(value, UINT32_MAX)); }
constexpr uint32_t saturating_add(uint32_t a, uint32_t b) { return saturate(uint64_t{a} + b); }
constexpr uint32_t saturating_multiply(uint32_t a, uint32_t b) { return saturate(uint64_t{a} * b); }

}  // namespace glvet
