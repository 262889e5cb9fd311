#pragma once

#include "check/context.h"

namespace glvet {

// Gives the parser's nodes their types and symbols, in place, and fills in the Shader's globals and the Facts.
void check_shader(Context& context, StmtId externals);

}  // namespace glvet
