#pragma once

#include "tree.h"

namespace glvet {

// Moves what follows an early `return` into the other branch. Gives whether each `return` is then the last thing on
// its path; if not, the function still means the same. The caller bounds the body's size and its number of returns.
//   before:  if (c) { return a; }  work();  return b;
//   after:   if (c) { return a; } else { work();  return b; }
// A loop that runs once would serve for more functions, but ES 1.00 and the loop budget would both notice it.
bool move_returns_to_tail(Tree& tree, StmtId block);

}  // namespace glvet
