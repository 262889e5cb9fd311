// Parsing on after a syntax error. The grammar has no recovery of its own: the tokens are mended and parsed again, so
// the checker never meets a half-made node.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "preprocess/preprocessor.h"
#include "syntax/parser.h"

namespace glvet::editor {

// The name that stands in for a missing operand, field or function. No source can spell it.
constexpr std::string_view kPlaceholder = "?";

struct Recovered {
  StmtId externals{};
  std::vector<Diagnostic> errors;  // with their notes
  // What the checker says about these follows from the mending.
  std::vector<std::pair<uint32_t, uint32_t>> damaged;  // the offsets of a statement's first and last tokens
  std::vector<NameId> dropped;
};

// `tokens` are all that the preprocessor gave, through End. They are left as they were last parsed.
Recovered recover(std::vector<Token>& tokens, Preprocessor& preprocessor, Parser& parser, Shader& shader,
                  const SourceMap& sources);

}  // namespace glvet::editor
