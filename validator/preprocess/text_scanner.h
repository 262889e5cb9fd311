#pragma once

#include <cstdint>

#include "preprocess/lexer.h"
#include "tree.h"

namespace glvet {

// Reads the source's tokens again as they are written: with its directives, inactive branches and ends of lines, with
// no macro expanded, and with nothing reported.
class TextScanner {
 public:
  TextScanner(Tree& tree, const SourceMap& sources, uint32_t position)
      : unheard_(tree, sources), lexer_(tree.names, sources, unheard_) {
    lexer_.reset(UINT32_MAX);
    lexer_.start(position, sources.source_size());
    lexer_.set_in_directive(true);
  }

  Token next() { return lexer_.next(); }
  void skip_line() {
    while (!ends_line(next())) {
    }
  }
  // Just past the last token.
  uint32_t position() const { return lexer_.position(); }

 private:
  Diagnostics unheard_;
  Lexer lexer_;
};

}  // namespace glvet
