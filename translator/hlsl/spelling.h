// The spellings that the code and its entry point share.
#pragma once

#include <array>
#include <string_view>

#include "text/text_buffer.h"
#include "types.h"

namespace glvet::hlsl {

// Of a scalar, a vector, a matrix or void. `matCxR` is `floatCxR`: HLSL holds the transpose, so that indices and
// constructors keep their order.
inline std::string_view basic_type_name(TypeId type) {
  // clang-format off
  static constexpr std::array<std::string_view, matrix_type(4, 4).index + 1> kNames = {
      "", "void",
      "bool", "bool2", "bool3", "bool4", "int", "int2", "int3", "int4",
      "uint", "uint2", "uint3", "uint4", "float", "float2", "float3", "float4",
      "float2x2", "float2x3", "float2x4", "float3x2", "float3x3", "float3x4", "float4x2", "float4x3", "float4x4"};
  // clang-format on
  return type.index < kNames.size() ? kNames[type.index] : "";
}

inline std::string_view components(uint32_t first, uint32_t count) {
  return std::string_view("xyzw").substr(first, count);
}

// Puts parentheses around what is printed while it lives.
class Parentheses {
 public:
  Parentheses(TextBuffer& out, bool wanted) : out_(wanted ? &out : nullptr) {
    if (wanted) out << '(';
  }
  ~Parentheses() {
    if (out_ != nullptr) *out_ << ')';
  }
  Parentheses(const Parentheses&) = delete;
  Parentheses& operator=(const Parentheses&) = delete;

 private:
  TextBuffer* out_;
};

// What opens the reading of raw bits as `base`.
inline std::string_view bit_cast_to(Base base) {
  return base == Base::Float ? "asfloat(" : base == Base::Int ? "asint(" : "(";
}

// A scalar or a vector at a fixed place in a buffer.
inline void print_constant_read(TextBuffer& out, TypeId id, uint32_t slot, uint32_t offset) {
  const Type& type = keyword_type(id);
  out << bit_cast_to(type.base) << "_c" << slot << '[' << offset / 16 << "]." << components(offset % 16 / 4, type.rows)
      << ')';
}

}  // namespace glvet::hlsl
