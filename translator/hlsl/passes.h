// The passes that keep lowered code within what FXC and Shader Model 5 take. Each one's contract is at the top of its
// file.
#pragma once

#include <set>

#include "lower/lowering.h"

namespace glvet::hlsl {

// The passes below take one of these.
struct HlslLowering : lower::Lowering {
  using Lowering::Lowering;

  std::set<uint32_t> unrolled_loops;  // by StmtId
};

void settle_gradients(lower::Lowering& lowering);
void simplify_stores(lower::Lowering& lowering);
void check_limits(lower::Lowering& lowering);

}  // namespace glvet::hlsl
