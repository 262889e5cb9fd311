// Turns ANGLE's resources and compile options into glvet's options.
#pragma once

#include <glvet/glvet.hpp>
#include <string>

#include "GLSLANG/ShaderLang.h"

namespace glvet::angle {

// Null for an output that glvet doesn't write.
const char* target_of(ShShaderOutput output);

// Both give the log's lines for what can't be honoured. `resources` must outlive the use of `options`.
std::string apply_resources(ShBuiltInResources& resources, Options& options);
std::string apply_flags(const ShCompileOptions& flags, const ShBuiltInResources& resources, Options& options);

std::string describe_resources(const ShBuiltInResources& resources);

std::string error_line(std::string_view name, std::string_view message);

}  // namespace glvet::angle
