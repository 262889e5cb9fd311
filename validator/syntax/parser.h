#pragma once

#include <memory>

#include "diagnostics.h"
#include "preprocess/preprocessor.h"
#include "shader.h"
#include "source_map.h"

namespace glvet {

struct Parsed {
  StmtId externals;  // after a syntax error, those that ended before it
  bool is_whole;
  bool is_tree = false;  // read from the text form of a checked tree
};

enum class WordRole : uint8_t { Other, Name, Type, Boolean, Qualifier, Layout };

// What the grammar takes an identifier for. It puts what SyntaxBuilder needs into the token's value.
WordRole classify_word(Token& token, const Directives& directives);

// Feeds the preprocessor's tokens to the grammar.
class Parser {
 public:
  Parser();
  ~Parser();
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;

  Parsed parse(Preprocessor& preprocessor, Shader& shader, const SourceMap& sources, Diagnostics& diagnostics);

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;  // its stack is too large for a thread's
};

}  // namespace glvet
