// The family of Shader Model 5. docs/hlsl.md describes the code and how to bind it.
#include "hlsl/passes.h"
#include "hlsl/printer.h"

namespace glvet {
namespace hlsl {
namespace {

using namespace lower;

constexpr uint32_t kMaxDistances = 8;

bool lacks_intrinsic(const BuiltinOverload& overload) {
  using enum BuiltinFunction;
  switch (overload.function) {
    // Not every compiler has the geometric functions for scalars.
    case Length:
    case Distance:
    case Dot:
    case Normalize:
    case Reflect:
    case Refract: return overload.parameters[0] == kFloat;
    case Atan2:
    case Asinh:
    case Acosh:
    case Atanh:
    case Mod:
    case Isnan:
    case Isinf:
    case Faceforward:
    case MatrixCompMult:  // HLSL's `*` would do, but glslang takes that for the linear product
    case OuterProduct:
    case Inverse: return true;
    default: return false;
  }
}

// The position and the other system values take registers of the signature too.
void count_free_registers(Lowering& lowering) {
  const auto used = [&](BuiltinVariable which) -> const Variable& {
    const VariableId id = lowering.shader.builtin(which);
    return lowering.tree[lowering.tree[id].is_used ? id : VariableId{}];
  };
  uint32_t taken = used(BuiltinVariable::FrontFacing).is_used || used(BuiltinVariable::SampleID).is_used ? 1 : 0;
  if (lowering.shader.stage == Stage::Vertex) {
    const uint32_t distances = lowering.tree[used(BuiltinVariable::ClipDistance).type].length +
                               lowering.tree[used(BuiltinVariable::CullDistance).type].length;
    lowering.refuse_beyond(distances, kMaxDistances, "clip and cull distances together", {});
    taken = (distances + 3) / 4;
  }
  lowering.conventions.varying_locations = kMaxLocations - 1 - taken;
}

constexpr Conventions kConventions = {
    .names_aggregates = true,
    .lacks = lacks_intrinsic,
    .first_sampler_slot = 0,
    .points = Points::InVaryings,
    .refusals = {Diag::HlslLimit, Diag::HlslTargets, Diag::HlslVaryings, Diag::HlslVaryingsLeftOut,
                 Diag::HlslTexelOffset, Diag::HlslShadowLevel},
};

constexpr std::array kSteps = {
    kEffects,
    kSwitches,
    kConstructors,
    kEquality,
    kSamplers,
    kBuiltins,
    Step{"hlsl-gradients", settle_gradients},
    Step{"hlsl-registers", count_free_registers},
    kEntry,
    kUniforms,
    Step{"hlsl-stores", simplify_stores},
    Step{"hlsl-limits", check_limits},
};

std::optional<Output> translate(const Translation& translation) {
  HlslLowering lowering(translation, kConventions);
  if (!run_steps(lowering, kSteps)) return std::nullopt;
  std::string code = Printer(lowering).print();
  return Output{std::move(code), std::move(lowering.bindings)};
}

}  // namespace
}  // namespace hlsl

Family hlsl_family() { return {hlsl::translate, lower::must_move_varyings}; }

}  // namespace glvet
