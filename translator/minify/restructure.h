// The minifier's changes to the tree. None changes what the code computes.
#pragma once

#include "shader.h"

namespace glvet::minifier {

// Leaves out the blocks that only group, the empty `else`, and the branches that a literal rules out.
//   before:  { float a = u; { v = a; } }  if (false) { v++; }  if (p) { v--; } else { }
//   after:   float a = u; v = a;  if (p) { v--; }
void flatten_blocks(Shader& shader);

// A browser wants a `return` in a function with a result, and a way out of a loop whose test stays true. The source's
// may have been in a dropped branch. Call this after flatten_blocks().
//   before:  float f() { }  ...  while (true) { discard; }
//   after:   float f() { float unset; return unset; }  ...  while (true) { if (false) { break; } discard; }
void restore_exits(Shader& shader);

// Puts uniforms and varyings of one type side by side, so that the printer can join them. Attributes and fragment
// outputs keep their order, which may decide their locations.
void group_interface(Shader& shader, bool by_precision);

// Declares a long constant once, where the checker left a copy at each mention. A declaration has a precision that a
// literal lacks, so this takes only constants that had one of at least `least`.
//   before:  a * mat2(.123, .456, .789, .101) + b * mat2(.123, .456, .789, .101) + ...
//   after:   const mat2 m = mat2(.123, .456, .789, .101);  a * m + b * m + ...
void share_constants(Shader& shader, Precision least);

}  // namespace glvet::minifier
