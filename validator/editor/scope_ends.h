#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "preprocess/token.h"
#include "source_map.h"

namespace glvet::editor {

// Finds where each local's scope ends. It reads the tokens, as the tree keeps no closing brace.
class ScopeEnds {
 public:
  // The last token is End.
  ScopeEnds(std::span<const Token> tokens, const SourceMap& sources);

  // The position of the `}` or `;` that ends the scope of the name declared at `where`, or the source's size.
  uint32_t of(Location where) const;

 private:
  std::vector<uint64_t> ends_;  // a Location above its scope's end, for each name that may be a declarator's
  uint32_t source_size_;
};

}  // namespace glvet::editor
