#include "syntax/operand_text.h"

namespace glvet {
namespace {

bool continues_operand(char c) {
  return c == '_' || c == '.' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

}  // namespace

uint32_t OperandText::after_blanks(uint32_t position) const {
  for (const uint32_t limit = position + kLongest; position < limit && (*this)[position] == ' ';) ++position;
  return position;
}

uint32_t OperandText::before_blanks(uint32_t position) const {
  for (uint32_t count = 0; count < kLongest && (*this)[position - 1] == ' '; ++count) --position;
  return position;
}

uint32_t OperandText::end_of_brackets(uint32_t open) const {
  uint32_t depth = 0;
  for (uint32_t at = open; at < open + kLongest; ++at) {
    const char c = (*this)[at];
    if (c < ' ' || c > '~' || (c == '/' && ((*this)[at + 1] == '*' || (*this)[at + 1] == '/'))) break;
    if (c == '(' || c == '[') ++depth;
    if ((c == ')' || c == ']') && --depth == 0) return at + 1;
  }
  return 0;
}

uint32_t OperandText::end_of_operand(uint32_t begin) const {
  uint32_t end = begin;
  while (end < begin + kLongest) {
    const uint32_t next = after_blanks(end);
    const char c = (*this)[next];
    const bool is_number = (*this)[begin] <= '9' && (*this)[begin] != '(';
    const bool is_exponents_sign = is_number && (c == '-' || c == '+') && ((*this)[end - 1] | 0x20) == 'e';
    if (c == '(' || c == '[') {
      end = end_of_brackets(next);
      if (end == 0) return 0;
    } else if (next == end && (continues_operand(c) || is_exponents_sign)) {
      ++end;
    } else {
      const bool may_go_on = c == '.' || ((c == '+' || c == '-') && (*this)[next + 1] == c);
      return end == begin || may_go_on ? 0 : end;
    }
  }
  return 0;
}

}  // namespace glvet
