#include "hlsl/builtin_helpers.h"

#include "hlsl/spelling.h"

namespace glvet::hlsl {
namespace {

using enum BuiltinFunction;

// Not every compiler has the geometric intrinsics for scalars.
std::string_view scalar_body(BuiltinFunction function) {
  switch (function) {
    case Length: return "return abs(a);";
    case Distance: return "return abs(a - b);";
    case Dot: return "return a * b;";
    case Normalize: return "return a / abs(a);";
    case Faceforward: return "return c * b < 0.0f ? a : -a;";
    case Reflect: return "return a - 2.0f * b * a * b;";
    case Refract:
      return "float k = 1.0f - c * c * (1.0f - b * a * b * a);\n"
             "  return k < 0.0f ? 0.0f : c * a - (c * b * a + sqrt(k)) * b;";
    default: return "";
  }
}

std::string_view inverse_body(uint32_t size) {
  if (size == 2) return "return $(a[1].y, -a[0].y, -a[1].x, a[0].x) / determinant(a);";
  if (size == 3)
    return "return transpose($(cross(a[1], a[2]), cross(a[2], a[0]), cross(a[0], a[1]))) / determinant(a);";
  return "float3 s = cross(a[0].xyz, a[1].xyz);\n"
         "  float3 t = cross(a[2].xyz, a[3].xyz);\n"
         "  float3 u = a[0].xyz * a[1].w - a[1].xyz * a[0].w;\n"
         "  float3 v = a[2].xyz * a[3].w - a[3].xyz * a[2].w;\n"
         "  return transpose($(cross(a[1].xyz, v) + t * a[1].w, -dot(a[1].xyz, t),\n"
         "    cross(v, a[0].xyz) - t * a[0].w, dot(a[0].xyz, t),\n"
         "    cross(a[3].xyz, u) + s * a[3].w, -dot(a[3].xyz, s),\n"
         "    cross(u, a[2].xyz) - s * a[2].w, dot(a[2].xyz, s))) / (dot(s, v) + dot(t, u));";
}

std::string_view outer_product_body(uint32_t columns) {
  if (columns == 2) return "return $(a * b.x, a * b.y);";
  return columns == 3 ? "return $(a * b.x, a * b.y, a * b.z);" : "return $(a * b.x, a * b.y, a * b.z, a * b.w);";
}

// HLSL's `*` would do, but glslang takes that for the linear product.
std::string_view component_product_body(uint32_t columns) {
  if (columns == 2) return "return $(a[0] * b[0], a[1] * b[1]);";
  if (columns == 3) return "return $(a[0] * b[0], a[1] * b[1], a[2] * b[2]);";
  return "return $(a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]);";
}

}  // namespace

std::string_view helper_body(const BuiltinOverload& overload) {
  if (overload.parameters[0] == kFloat && !scalar_body(overload.function).empty()) {
    return scalar_body(overload.function);
  }
  switch (overload.function) {
    case Atan2: return "return atan2(a, abs(a) + abs(b) == 0.0f ? ($)1.0f : b);";
    case Tanh: return "return tanh(clamp(a, ($)-15.0f, ($)15.0f));";
    case Asinh: return "return ($)sign(a) * log(abs(a) + sqrt(a * a + 1.0f));";
    case Acosh: return "return log(a + sqrt(a * a - 1.0f));";
    case Atanh: return "return 0.5f * log((1.0f + a) / (1.0f - a));";
    case Sign: return "return ($)sign(a);";
    case Mod: return "return a - b * floor(a / b);";
    case MixSelect: return "return c ? b : a;";
    // FXC assumes that there are neither, and folds its own tests away.
    case Isnan: return "return (asuint(a) & 0x7FFFFFFFu) > 0x7F800000u;";
    case Isinf: return "return (asuint(a) & 0x7FFFFFFFu) == 0x7F800000u;";
    case PackSnorm2x16:
      return "uint2 v = asuint((int2)round(clamp(a, (float2)-1.0f, (float2)1.0f) * 32767.0f));\n"
             "  return (v.x & 0xFFFFu) | (v.y << 16u);";
    case UnpackSnorm2x16: return "return max((float2)(asint(uint2(a << 16u, a)) >> 16) / 32767.0f, (float2)-1.0f);";
    case PackUnorm2x16: return "uint2 v = (uint2)round(saturate(a) * 65535.0f);\n  return v.x | (v.y << 16u);";
    case UnpackUnorm2x16: return "return float2(a & 0xFFFFu, a >> 16u) / 65535.0f;";
    case PackHalf2x16: return "return f32tof16(a.x) | (f32tof16(a.y) << 16u);";
    case UnpackHalf2x16: return "return float2(f16tof32(a & 0xFFFFu), f16tof32(a >> 16u));";
    case Faceforward: return "return dot(c, b) < 0.0f ? a : -a;";
    case MatrixCompMult: return component_product_body(keyword_type(overload.result).columns);
    case OuterProduct: return outer_product_body(keyword_type(overload.result).columns);
    case Inverse: return inverse_body(keyword_type(overload.result).columns);
    default: return "";
  }
}

void define_builtin_helper(TextBuffer& out, const BuiltinOverload& overload, uint32_t number) {
  const std::string_view result = basic_type_name(overload.result);
  out << result << " _h" << kKnownNames[overload.name.index] << '_' << number;
  for (uint32_t at = 0; at < overload.parameters.size(); ++at) {
    out << (at == 0 ? "(" : ", ") << basic_type_name(overload.parameters[at]) << ' ' << "abc"[at];
  }
  out << ") {\n  ";
  for (const char character : helper_body(overload)) character == '$' ? out << result : out << character;
  out << "\n}\n";
}

}  // namespace glvet::hlsl
