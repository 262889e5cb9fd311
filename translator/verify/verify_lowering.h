#pragma once

#include <string>
#include <string_view>

#include "enum_set.h"
#include "shader.h"

namespace glvet {

// In the order of lower/lowering.h.
enum class LoweringStep : uint8_t { Effects, Cases, Constructors, Equality, Samplers, Builtins, Entry, Uniforms };

// Adds the step to `done`, if `pass` names one.
void note_lowering_step(std::string_view pass, EnumSet<LoweringStep>& done);

// The contract of each step among `done`, as far as it is the same for all targets. The tree must pass verify_tree().
std::string verify_lowering(const Shader& shader, EnumSet<LoweringStep> done);

}  // namespace glvet
