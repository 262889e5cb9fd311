#pragma once

#include <vector>

#include "diagnostics.h"
#include "hlsl/bindings.h"
#include "shader.h"
#include "text/namer.h"

namespace glvet::hlsl {

// The inputs and outputs that the printer declared. A colour has a port for each target that it goes to.
std::vector<HlslPort> collect_ports(const Shader& shader, Namer& namer, Diagnostics& diagnostics);

}  // namespace glvet::hlsl
