#pragma once

#include <string_view>

#include "diagnostics.h"
#include "preprocess/token.h"
#include "tree.h"

namespace glvet {

// A token that the grammar refused, and what the parser knew then.
struct SyntaxError {
  Token token;
  std::string_view expected;  // empty if many things would do
  Location previous;          // the token before
  Location open_brace;        // the innermost `{` that has no `}` yet
};

// Reports it where the mistake most likely is.
void report_syntax_error(const SyntaxError& error, Tree& tree, const SourceMap& sources, Diagnostics& diagnostics);

// Adds a note to the last error, if `type` is the `(float)` of a cast in C's manner.
void explain_cast(const Expr& type, const SourceMap& sources, Diagnostics& diagnostics);

}  // namespace glvet
