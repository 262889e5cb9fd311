#include "hlsl/printer.h"
#include "lower/lookups.h"
#include "text/lowered_text.h"

namespace glvet::hlsl {
namespace {

// Another name, or a pattern for Printer::fill_in(). Empty if HLSL has the function under GLSL's name.
std::string_view intrinsic_for(BuiltinFunction function) {
  using enum BuiltinFunction;
  switch (function) {
    case Atan2: return "atan2";
    case Inversesqrt: return "rsqrt";
    case RoundEven: return "round";
    case Fract: return "frac";
    case Mix: return "lerp";
    case FloatBitsToInt: return "asint";
    case FloatBitsToUint: return "asuint";
    case IntBitsToFloat:
    case UintBitsToFloat: return "asfloat";
    case DFdx: return "ddx";
    case DFdy: return "ddy";
    case InterpolateAtCentroid: return "EvaluateAttributeCentroid";
    case InterpolateAtSample: return "EvaluateAttributeAtSample";
    case InterpolateAtOffset:  // in sixteenths of a pixel
      return "EvaluateAttributeSnapped($0, (int2)clamp(floor(16.0f * %1), (float2)-8.0f, (float2)7.0f))";
    case Tanh: return "tanh(clamp($0, ($T)-15.0f, ($T)15.0f))";
    case Sign: return "(($T)sign($0))";
    case MixSelect: return "(%2 ? %1 : %0)";
    case LessThan: return "(%0 < %1)";
    case LessThanEqual: return "(%0 <= %1)";
    case GreaterThan: return "(%0 > %1)";
    case GreaterThanEqual: return "(%0 >= %1)";
    case Equal: return "(%0 == %1)";
    case NotEqual: return "(%0 != %1)";
    case Not: return "(!%0)";
    default: return "";
  }
}

// The definition of `_h` and the built-in's name, or nothing.
std::string_view packing_helper(BuiltinFunction function) {
  using enum BuiltinFunction;
  switch (function) {
    case PackSnorm2x16:
      return "uint _hpackSnorm2x16(float2 a) {\n"
             "  uint2 v = asuint((int2)round(clamp(a, (float2)-1.0f, (float2)1.0f) * 32767.0f));\n"
             "  return (v.x & 0xFFFFu) | (v.y << 16u);\n}\n";
    case UnpackSnorm2x16:
      return "float2 _hunpackSnorm2x16(uint a) {\n"
             "  return max((float2)(asint(uint2(a << 16u, a)) >> 16) / 32767.0f, (float2)-1.0f);\n}\n";
    case PackUnorm2x16:
      return "uint _hpackUnorm2x16(float2 a) {\n"
             "  uint2 v = (uint2)round(saturate(a) * 65535.0f);\n  return v.x | (v.y << 16u);\n}\n";
    case UnpackUnorm2x16:
      return "float2 _hunpackUnorm2x16(uint a) { return float2(a & 0xFFFFu, a >> 16u) / 65535.0f; }\n";
    case PackHalf2x16: return "uint _hpackHalf2x16(float2 a) { return f32tof16(a.x) | (f32tof16(a.y) << 16u); }\n";
    case UnpackHalf2x16:
      return "float2 _hunpackHalf2x16(uint a) { return float2(f16tof32(a & 0xFFFFu), f16tof32(a >> 16u)); }\n";
    default: return "";
  }
}

}  // namespace

void Printer::builtin_call(const Expr& expr) {
  const BuiltinOverload& overload = info(expr.builtin());
  if (lower::is_lookup(overload)) return lookup(expr, overload);
  const std::string_view intrinsic = intrinsic_for(overload.function);
  if (intrinsic.ends_with(')')) return fill_in(intrinsic, expr);
  if (const std::string_view helper = packing_helper(overload.function); !helper.empty()) {
    used_helpers_.insert(helper);
    out_ << "_h";
  }
  out_ << (intrinsic.empty() ? tree_[overload.name] : intrinsic);
  list('(', expr.first, ')');
}

// `$1` is the second operand as an argument, and `%1` as one unit.
void Printer::fill_in(std::string_view pattern, const Expr& expr) {
  fill_in_call(out_, tree_, names_, pattern, expr, basic_type_name, [&](ExprId operand, char mark) {
    expression(operand, mark == '$' ? Precedence::Select : Precedence::Postfix);
  });
}

void Printer::lookup(const Expr& expr, const BuiltinOverload& overload) {
  const Type& texture = keyword_type(overload.parameters[0]);
  const bool is_flat = texture.shape == SamplerShape::Flat;
  switch (overload.function) {
    case BuiltinFunction::TextureSize:
    case BuiltinFunction::TextureQueryLevels:
      measured_textures_.insert(overload.parameters[0].index);
      out_ << "_hsize" << overload.parameters[0].index;
      return fill_in(expr.type == kInt            ? "($0, 0).w"
                     : tree_[expr.type].rows == 2 ? "($0, $1).xy"
                                                  : "($0, $1).xyz",
                     expr);
    case BuiltinFunction::TexelFetch:
    case BuiltinFunction::FetchDepth: return fill_in(is_flat ? "$0.Load(int3($1, $2))" : "$0.Load(int4($1, $2))", expr);
    default: break;
  }
  const bool has_offset = overload.role == ParameterRole::Offset;
  const lower::LevelSource source = lower::level_source(overload);
  if (texture.shadow) {
    fill_in(source == lower::LevelSource::Implicit ? "$0.SampleCmp" : "$0.SampleCmpLevelZero", expr);
    fill_in(is_flat ? "($S, %1.xy, %1.z" : "($S, %1.xyz, %1.w", expr);
  } else {
    constexpr std::array<std::string_view, 4> kMethods = {"$0.Sample($S, $1", "$0.SampleBias($S, $1, $2",
                                                          "$0.SampleLevel($S, $1, $2", "$0.SampleGrad($S, $1, $2, $3"};
    const bool bias_is_last = has_offset && source == lower::LevelSource::Biased;
    fill_in(bias_is_last ? "$0.SampleBias($S, $1, $3" : kMethods[static_cast<size_t>(source)], expr);
  }
  if (has_offset) fill_in(std::string(", $") + static_cast<char>('0' + overload.role_position), expr);
  out_ << ')';
}

void Printer::define_helpers() {
  for (const std::string_view helper : used_helpers_) out_ << helper;
  for (const uint32_t index : measured_textures_) {
    const SamplerShape shape = keyword_type({index}).shape;
    out_ << "int4 _hsize" << index << '(';
    texture_type({index});
    out_
        << " t, int level) {\n  uint width, height, depth = 1u, levels;\n  t.GetDimensions((uint)level, width, height, "
        << (shape == SamplerShape::Volume || shape == SamplerShape::Layered ? "depth, " : "")
        << "levels);\n  return int4(width, height, depth, levels);\n}\n";
  }
}

}  // namespace glvet::hlsl
