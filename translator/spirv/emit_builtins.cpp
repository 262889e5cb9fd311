// Built-in functions and texture lookups.
#include "lower/lookups.h"
#include "spirv/GLSL.std.450.h"
#include "spirv/emitter.h"

namespace glvet::spirv {
namespace {

// `base` is the first parameter's. OpNop if the core has no such instruction.
spv::Op core_instruction(BuiltinFunction function, Base base) {
  using enum BuiltinFunction;
  switch (function) {
    case Mod: return spv::OpFMod;
    case Isnan: return spv::OpIsNan;
    case Isinf: return spv::OpIsInf;
    case FloatBitsToInt:
    case FloatBitsToUint:
    case IntBitsToFloat:
    case UintBitsToFloat: return spv::OpBitcast;
    case Dot: return spv::OpDot;
    case MatrixCompMult: return spv::OpFMul;
    case MixSelect: return spv::OpSelect;
    case OuterProduct: return spv::OpOuterProduct;
    case Transpose: return spv::OpTranspose;
    case LessThan: return componentwise_op(Op::Less, base);
    case LessThanEqual: return componentwise_op(Op::LessEqual, base);
    case GreaterThan: return componentwise_op(Op::Greater, base);
    case GreaterThanEqual: return componentwise_op(Op::GreaterEqual, base);
    case Equal: return componentwise_op(Op::Equal, base);
    case NotEqual: return componentwise_op(Op::NotEqual, base);
    case Any: return spv::OpAny;
    case All: return spv::OpAll;
    case Not: return spv::OpLogicalNot;
    case DFdx: return spv::OpDPdx;
    case DFdy: return spv::OpDPdy;
    case Fwidth: return spv::OpFwidth;
    default: return spv::OpNop;
  }
}

GLSLstd450 extended_instruction(BuiltinFunction function, Base base) {
  using enum BuiltinFunction;
  switch (function) {
    case Radians: return GLSLstd450Radians;
    case Degrees: return GLSLstd450Degrees;
    case Sin: return GLSLstd450Sin;
    case Cos: return GLSLstd450Cos;
    case Tan: return GLSLstd450Tan;
    case Asin: return GLSLstd450Asin;
    case Acos: return GLSLstd450Acos;
    case Atan: return GLSLstd450Atan;
    case Atan2: return GLSLstd450Atan2;
    case Sinh: return GLSLstd450Sinh;
    case Cosh: return GLSLstd450Cosh;
    case Tanh: return GLSLstd450Tanh;
    case Asinh: return GLSLstd450Asinh;
    case Acosh: return GLSLstd450Acosh;
    case Atanh: return GLSLstd450Atanh;
    case Pow: return GLSLstd450Pow;
    case Exp: return GLSLstd450Exp;
    case Log: return GLSLstd450Log;
    case Exp2: return GLSLstd450Exp2;
    case Log2: return GLSLstd450Log2;
    case Sqrt: return GLSLstd450Sqrt;
    case Inversesqrt: return GLSLstd450InverseSqrt;
    case Abs: return base == Base::Float ? GLSLstd450FAbs : GLSLstd450SAbs;
    case Sign: return base == Base::Float ? GLSLstd450FSign : GLSLstd450SSign;
    case Floor: return GLSLstd450Floor;
    case Trunc: return GLSLstd450Trunc;
    case Round: return GLSLstd450Round;
    case RoundEven: return GLSLstd450RoundEven;
    case Ceil: return GLSLstd450Ceil;
    case Fract: return GLSLstd450Fract;
    case Modf: return GLSLstd450Modf;
    case Min: return by_base(base, GLSLstd450FMin, GLSLstd450SMin, GLSLstd450UMin);
    case Max: return by_base(base, GLSLstd450FMax, GLSLstd450SMax, GLSLstd450UMax);
    case Clamp: return by_base(base, GLSLstd450FClamp, GLSLstd450SClamp, GLSLstd450UClamp);
    case Mix: return GLSLstd450FMix;
    case Step: return GLSLstd450Step;
    case Smoothstep: return GLSLstd450SmoothStep;
    case PackSnorm2x16: return GLSLstd450PackSnorm2x16;
    case PackUnorm2x16: return GLSLstd450PackUnorm2x16;
    case PackHalf2x16: return GLSLstd450PackHalf2x16;
    case UnpackSnorm2x16: return GLSLstd450UnpackSnorm2x16;
    case UnpackUnorm2x16: return GLSLstd450UnpackUnorm2x16;
    case UnpackHalf2x16: return GLSLstd450UnpackHalf2x16;
    case Length: return GLSLstd450Length;
    case Distance: return GLSLstd450Distance;
    case Cross: return GLSLstd450Cross;
    case Normalize: return GLSLstd450Normalize;
    case Faceforward: return GLSLstd450FaceForward;
    case Reflect: return GLSLstd450Reflect;
    case Refract: return GLSLstd450Refract;
    case Determinant: return GLSLstd450Determinant;
    case Inverse: return GLSLstd450MatrixInverse;
    case InterpolateAtCentroid: return GLSLstd450InterpolateAtCentroid;
    case InterpolateAtSample: return GLSLstd450InterpolateAtSample;
    case InterpolateAtOffset: return GLSLstd450InterpolateAtOffset;
    default: GLVET_UNREACHABLE();
  }
}

}  // namespace

Word Emitter::builtin_call(const Expr& expr) {
  const BuiltinOverload& overload = info(expr.builtin());
  const Type& first_type = tree_.type_of(expr.first);
  if (first_type.is_sampler()) return lookup(expr, overload);
  // Those with a precision of their own take all 32 bits of an operand, which a relaxed instruction may cut short.
  const Precision precision = overload.precision == Precision::None ? expr.precision : Precision::High;

  spv::Op op = core_instruction(overload.function, first_type.base);
  const size_t first = operands_.size();
  if (op == spv::OpNop) {
    op = spv::OpExtInst;
    operands_.insert(operands_.end(),
                     {glsl_instructions_, static_cast<Word>(extended_instruction(overload.function, first_type.base))});
  }
  uint32_t position = 0;
  for (const ExprId argument : tree_.chain(expr.first)) {
    // What `modf` writes, and what is interpolated, is a whole variable by now.
    const bool is_pointer = overload.role != ParameterRole::None && position++ == overload.role_position;
    operands_.push_back(is_pointer ? slots_[tree_[argument].payload].id : value(argument));
  }
  if (overload.role == ParameterRole::Interpolant) module_.require(spv::CapabilityInterpolationFunction);
  if (op == spv::OpSelect) std::swap(operands_[first], operands_[first + 2]);
  if (op == spv::OpFMul) {
    const Typed left{operands_[first], expr.type};
    const Typed right{operands_[first + 1], expr.type};
    operands_.resize(first);
    return on_matrices(op, expr.type, precision, left, right);
  }
  return compute_from(first, op == spv::OpDot && first_type.is_scalar() ? spv::OpFMul : op, expr.type, precision);
}

// A relaxed lookup has a relaxed result, and still takes its coordinates as they are.
Word Emitter::lookup(const Expr& expr, const BuiltinOverload& overload) {
  using lower::LevelSource;
  const Type& sampler = tree_.type_of(expr.first);
  std::array<Word, 5> given{};  // the texture, the coordinate, and then the level or the gradients
  uint32_t count = 0;
  uint32_t position = 0;
  Word offset = 0;
  for (const ExprId argument : tree_.chain(expr.first)) {
    const bool is_offset = position++ == overload.role_position && overload.role == ParameterRole::Offset;
    (is_offset ? offset : given[count++]) = value(argument);
  }
  const auto image = [&] {
    const Word result = module_.new_id();
    code_.add(spv::OpImage, module_.image_type(overload.parameters[0]), result, given[0]);
    return result;
  };
  if (overload.function == BuiltinFunction::TexelFetch) {
    return compute(spv::OpImageFetch, expr.type, expr.precision, image(), given[1], spv::ImageOperandsLodMask,
                   given[2]);
  }
  if (overload.function == BuiltinFunction::TextureSize || overload.function == BuiltinFunction::TextureQueryLevels) {
    module_.require(spv::CapabilityImageQuery);
    if (count == 1) return compute(spv::OpImageQueryLevels, expr.type, {}, image());
    return compute(spv::OpImageQuerySizeLod, expr.type, {}, image(), given[1]);
  }

  const size_t first = operands_.size();
  operands_.insert(operands_.end(), {given[0], given[1]});
  // The coordinate may keep the depth, as a lookup ignores components past those that it needs.
  if (sampler.shadow)
    operands_.push_back(compute(spv::OpCompositeExtract, kFloat, {}, given[1], tree_[overload.parameters[1]].rows - 1));
  constexpr std::array<Word, 4> kMasks = {spv::ImageOperandsMaskNone, spv::ImageOperandsBiasMask,
                                          spv::ImageOperandsLodMask, spv::ImageOperandsGradMask};
  const LevelSource source = lower::level_source(overload);
  const Word mask = kMasks[static_cast<size_t>(source)] | (offset != 0 ? Word{spv::ImageOperandsConstOffsetMask} : 0);
  if (mask != 0) operands_.push_back(mask);
  operands_.insert(operands_.end(), given.begin() + 2, given.begin() + count);
  if (offset != 0) operands_.push_back(offset);
  const bool is_implicit = source <= LevelSource::Biased;
  const spv::Op plain = is_implicit ? spv::OpImageSampleImplicitLod : spv::OpImageSampleExplicitLod;
  const spv::Op comparing = is_implicit ? spv::OpImageSampleDrefImplicitLod : spv::OpImageSampleDrefExplicitLod;
  return compute_from(first, sampler.shadow ? comparing : plain, expr.type, expr.precision);
}

}  // namespace glvet::spirv
