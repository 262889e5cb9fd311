// Puts a plain global between the code and a built-in variable. Each does nothing if the shader lacks the built-in.
#pragma once

#include "shader.h"

namespace glvet {

// Whether the code uses the array, if there is one, whole or with a dynamic index.
bool is_used_beyond_constant_indices(const Shader& shader, VariableId array);

// Turns the built-in into a plain global, which it gives. Every mention follows, and the shader no longer has it.
VariableId make_private(Shader& shader, BuiltinVariable which);

// The code works on a global, which goes after `main` to `count` elements of the built-in array `array_name`. If the
// global is an array, each element goes to its like.
void copy_out_after_main(Shader& shader, BuiltinVariable which, NameId array_name, uint32_t count);

// The code reads a global, which takes the built-in array's elements on entry to `main`.
void copy_in_before_main(Shader& shader, BuiltinVariable which);

}  // namespace glvet
