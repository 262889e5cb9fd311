#pragma once

#include <cstdint>
#include <string_view>

#include "source_map.h"

namespace glvet {

// Finds where an operand's text ends, for a fix that wraps it: a node knows only one of its tokens. It takes short
// stretches of one line, with no comment. All numbers are the SourceMap's positions, and an end of 0 is a failure.
class OperandText {
 public:
  static constexpr uint32_t kLongest = 120;

  explicit OperandText(const SourceMap& sources) : text_(sources.text().substr(0, sources.source_size())) {}

  char operator[](uint32_t position) const { return position < text_.size() ? text_[position] : '\0'; }
  std::string_view between(uint32_t begin, uint32_t end) const { return text_.substr(begin, end - begin); }
  uint32_t after_blanks(uint32_t position) const;
  uint32_t before_blanks(uint32_t position) const;

  // Where the brackets that open at a `(` or a `[` end.
  uint32_t end_of_brackets(uint32_t open) const;
  // Where an operand ends that starts with a name, a number or a `(`, through its arguments, indices and fields.
  uint32_t end_of_operand(uint32_t begin) const;

 private:
  std::string_view text_;
};

}  // namespace glvet
