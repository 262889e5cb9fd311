// The passes that optimize() puts in order. Each one's contract is at the top of its file.
#pragma once

#include "passes/passes.h"

namespace glvet {

PassFunction graft_expressions;
PassFunction inline_functions;
PassFunction merge_declarations;
PassFunction propagate;
PassFunction remove_dead_code;
PassFunction simplify_branches;
PassFunction simplify_swizzles;

}  // namespace glvet
