#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "shader.h"

namespace glvet::hlsl {

// The loops that neighbouring pixels may leave at different times. A function's loop may be one in some calls only, so
// each path of calls from `main` has a context, a number. That of `main` is 0.
struct Divergence {
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> contexts;  // of a callee, by the caller's context and the call
  std::set<std::pair<uint32_t, uint32_t>> loops;               // a context and a StmtId
};

// Needs the steps `effects` and `switches`. Only the functions that `is_wanted` marks get contexts. Gives nothing if
// the calls, once inlined, are too many or too deep to follow.
std::optional<Divergence> find_divergence(const Shader& shader, const std::vector<bool>& is_wanted);

}  // namespace glvet::hlsl
