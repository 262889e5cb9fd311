// Passes may make a tree many times larger than its source. Once it is overgrown, or the work budget is spent, the rest
// of the work is skipped and the shader is refused. Neither count ever falls, so the answer can't change back.
#pragma once

#include "diagnostics.h"
#include "tree.h"

namespace glvet {

inline constexpr uint32_t kMaxTranslatedNodes = 4U << 20;

// A node's way through a back end is paid for in advance, so that a refusal comes before that work.
inline constexpr uint64_t kStepsToEmitNode = 10;
inline constexpr uint64_t kStepsToMakeNode = 6;

inline bool is_overgrown(const Tree& tree) { return tree.node_count() > kMaxTranslatedNodes || tree.work.is_spent(); }

// Each of these two reports the refusal and gives true if its limit is passed.
inline bool refuse_if_spent(const Tree& tree, Diagnostics& diagnostics) {
  if (tree.work.is_spent()) diagnostics.report(Diag::TooMuchWork, {});
  return tree.work.is_spent();
}

inline bool refuse_if_overgrown(const Tree& tree, Diagnostics& diagnostics) {
  if (!is_overgrown(tree)) return false;
  if (!refuse_if_spent(tree, diagnostics))
    diagnostics.report(Diag::CodeTooLarge, {}, {int64_t{kMaxTranslatedNodes}, "nodes"});
  return true;
}

}  // namespace glvet
