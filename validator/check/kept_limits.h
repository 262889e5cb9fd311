// Keeps the `gl_Max` constants of Environment::kept_limits in the tree, for shipped code, which must read them on the
// visitor's device. What is computed from one still has a value, by which the rules judge it, but it is not folded.
#pragma once

#include "check/context.h"

namespace glvet {

// Marks a constant expression that is not to be folded.
void ask_device(Context& context, Expr& expr);
// As fold(), but an operation on a kept limit keeps its operands.
void fold_around_limits(Context& context, Expr& expr);

// The type like `array` whose length is the expression `size`. Only arrays of the same formula are of one type.
TypeId array_of_kept_length(Context& context, TypeId array, ExprId size);
// Makes `id` the `.length()` of such an array.
TypeId kept_length(Context& context, ExprId id, ExprId array);

}  // namespace glvet
