#include "lower/lookups.h"
#include "text/lowered_text.h"
#include "wgsl/printer.h"

namespace glvet::wgsl {
namespace {

// Another name, or a pattern for Printer::fill_in(). Empty if WGSL has the function under GLSL's name.
std::string_view library_name(BuiltinFunction function) {
  using enum BuiltinFunction;
  switch (function) {
    case Atan2: return "atan2";
    case Inversesqrt: return "inverseSqrt";
    case RoundEven: return "round";
    case MixSelect: return "select";
    case Faceforward: return "faceForward";
    case FloatBitsToInt:
    case FloatBitsToUint:
    case IntBitsToFloat:
    case UintBitsToFloat: return "bitcast<$T>(#0)";
    case PackSnorm2x16: return "pack2x16snorm";
    case UnpackSnorm2x16: return "unpack2x16snorm";
    case PackUnorm2x16: return "pack2x16unorm";
    case UnpackUnorm2x16: return "unpack2x16unorm";
    case PackHalf2x16: return "pack2x16float";
    case UnpackHalf2x16: return "unpack2x16float";
    case DFdx: return "dpdx";
    case DFdy: return "dpdy";
    case Not: return "(!%0)";
    default: return "";
  }
}

Op comparison_of(BuiltinFunction function) {
  using enum BuiltinFunction;
  switch (function) {
    case LessThan: return Op::Less;
    case LessThanEqual: return Op::LessEqual;
    case GreaterThan: return Op::Greater;
    case GreaterThanEqual: return Op::GreaterEqual;
    case Equal: return Op::Equal;
    case NotEqual: return Op::NotEqual;
    default: return Op::None;
  }
}

}  // namespace

void Printer::builtin_call(const Expr& expr, Binding least) {
  const BuiltinOverload& overload = info(expr.builtin());
  if (!overload.folds && lower::is_lookup(overload)) return lookup(expr, overload);
  if (const Op op = comparison_of(overload.function); op != Op::None) return binary(op, expr.first, least);
  const std::string_view name = library_name(overload.function);
  if (name.ends_with(')')) return fill_in(name, expr);
  out_ << (name.empty() ? tree_[overload.name] : name);
  arguments(expr.first);
}

// `$1` is the second operand as an argument, `#1` as the last argument and `%1` as one unit.
void Printer::fill_in(std::string_view pattern, const Expr& expr) {
  fill_in_call(out_, tree_, names_, pattern, expr, basic_type_name, [&](ExprId operand, char mark) {
    expression(operand, mark == '#' ? Binding::Logic : mark == '$' ? Binding::Bits : Binding::Postfix);
  });
}

void Printer::lookup(const Expr& expr, const BuiltinOverload& overload) {
  const Type& texture = keyword_type(overload.parameters[0]);
  const bool has_layers = texture.shape == SamplerShape::Layered;
  switch (overload.function) {
    case BuiltinFunction::TextureSize:
      return fill_in(has_layers ? "vec3i(vec3u(textureDimensions($0, $1), textureNumLayers($0)))"
                                : "$T(textureDimensions($0, $1))",
                     expr);
    case BuiltinFunction::TextureQueryLevels: return fill_in("i32(textureNumLevels($0))", expr);
    case BuiltinFunction::TexelFetch:
    case BuiltinFunction::FetchDepth:
      return fill_in(has_layers ? "textureLoad($0, %1.xy, %1.z, $2)" : "textureLoad($0, $1, $2)", expr);
    default: break;
  }
  const bool has_offset = overload.role == ParameterRole::Offset;
  const auto source = static_cast<size_t>(lower::level_source(overload));
  constexpr std::array<std::string_view, 4> kForms = {"", "Bias", "Level", "Grad"};
  out_ << "textureSample" << (!texture.shadow ? kForms[source] : source == 0 ? "Compare" : "CompareLevel");

  // WGSL clamps the layer, so cutting toward zero rounds it as well as `floor` would.
  const bool is_flat = texture.shape == SamplerShape::Flat;
  fill_in(has_layers        ? "($0, $S, %1.xy, i32(%1.z + 0.5)"
          : !texture.shadow ? "($0, $S, $1"
          : is_flat         ? "($0, $S, %1.xy"
                            : "($0, $S, %1.xyz",
          expr);
  constexpr std::array<std::string_view, 4> kLevels = {"", ", $2", ", $2", ", $2, $3"};
  const bool bias_is_last = has_offset && lower::level_source(overload) == lower::LevelSource::Biased;
  fill_in(texture.shadow ? (is_flat ? ", %1.z" : ", %1.w") : bias_is_last ? ", $3" : kLevels[source], expr);
  if (has_offset) fill_in(std::string(", $") + static_cast<char>('0' + overload.role_position), expr);
  out_ << ')';
}

}  // namespace glvet::wgsl
