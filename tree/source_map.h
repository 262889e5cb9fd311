#pragma once

#include <cstdint>
#include <string_view>

#include "language.h"
#include "names.h"

namespace glvet {

// A stretch of the text that the host gave us. Lines and columns start at 1, columns count bytes, and `end_column` is
// just past the stretch. A line of 0 means no place at all.
struct SourceRange {
  uint32_t offset = 0;
  uint32_t length = 0;
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t end_line = 0;
  uint32_t end_column = 0;
  int32_t log_file = 0;  // as `#line` has renumbered them
  int32_t log_line = 0;
};

// The token at `offset`, for when only the text is left, as in a link. It knows nothing of `#line`.
SourceRange token_range(std::string_view source, uint32_t offset);

// Turns a token's Location into its line and column, and into the macro expansions that it came through.
class SourceMap {
 public:
  // Where the token, or the outermost macro call that gave it, starts in the host's text. Cheap.
  uint32_t offset_of(Location where) const;
};

}  // namespace glvet
