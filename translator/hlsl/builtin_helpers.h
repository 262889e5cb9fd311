// The built-ins that no intrinsic matches.
#pragma once

#include <string_view>

#include "builtins.h"
#include "text/text_buffer.h"

namespace glvet::hlsl {

// A function's statements, over the parameters `a`, `b` and `c`; `$` stands for the result's type. Empty if there is
// no need for one.
std::string_view helper_body(const BuiltinOverload& overload);

void define_builtin_helper(TextBuffer& out, const BuiltinOverload& overload, uint32_t number);

}  // namespace glvet::hlsl
