// The minifier's changes to the tree. None changes what the code computes.
#pragma once

#include "shader.h"

namespace glvet::minifier {

// Leaves out the blocks that only group, the empty `else`, and the branches that a literal rules out.
//   before:  { float a = u; { v = a; } }  if (false) { v++; }  if (p) { v--; } else { }
//   after:   float a = u; v = a;  if (p) { v--; }
void flatten_blocks(Shader& shader);

// Puts uniforms and varyings of one type side by side, so that the printer can join them. Attributes and fragment
// outputs keep their order, which may decide their locations.
void group_interface(Shader& shader, bool by_precision);

// Declares a long constant once, where the checker left a copy at each mention. A declaration has a precision that a
// literal lacks, so this takes only constants that had one of at least `least`.
//   before:  a * mat2(.123, .456, .789, .101) + b * mat2(.123, .456, .789, .101) + ...
//   after:   const mat2 m = mat2(.123, .456, .789, .101);  a * m + b * m + ...
void share_constants(Shader& shader, Precision least);

}  // namespace glvet::minifier
