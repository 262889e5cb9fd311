// FXC takes a gradient in a loop only if all pixels leave the loop together, or if it can unroll the loop. GLSL leaves
// such a gradient undefined once they part, so there the printer takes it as zero.
#pragma once

#include <vector>

#include "hlsl/lowering.h"
#include "shader.h"

namespace glvet::hlsl {

// Finds, in linear time, the loops of a lowered shader whose exit may depend on an input. Marks them for
// is_divergent(), and sets `needs_twin` on each function with gradients that they reach.
void find_divergence(Shader& shader, std::vector<FunctionFacts>& facts);

inline bool is_divergent(const Stmt& loop) { return loop.payload != 0; }

}  // namespace glvet::hlsl
