#pragma once

#include <set>

#include "link/linker.h"

namespace glvet {

// Compares what the two stages declare under one name, field by field, and reports the first difference.
class TypeMatcher {
 public:
  explicit TypeMatcher(Linker& linker) : linker_(linker) {}

  bool match(Declared vertex, Declared fragment, bool with_precision);

 private:
  bool match_fields(Declared vertex, Declared fragment, bool with_precision);

  Linker& linker_;
  std::set<uint64_t> compared_;  // pairs of structs, so that nesting can't multiply the work
};

// An error at the fragment shader's declaration, and a note at the vertex shader's.
[[gnu::cold]] void report_mismatch(Linker& linker, Diag kind, Declared vertex, Declared fragment,
                                   std::string_view in_vertex, std::string_view in_fragment);

std::string_view matrix_order(bool row_major);

}  // namespace glvet
