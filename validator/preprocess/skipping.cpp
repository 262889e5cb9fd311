// Passes over comments and inactive regions, many bytes at a time.
#include <algorithm>
#include <cstring>
#include <string_view>

#include "lexer.h"

namespace glvet {
namespace {

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r' && c != '\n'); }

bool may_be_in_long_token(char c) {
  const bool is_letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  return is_letter || (c >= '0' && c <= '9') || c == '_' || c == '.' || c == '+' || c == '-';
}

// Whether no token precedes `end` on its line, given whether that held at `begin`. No comment lies between them.
bool starts_line(const char* begin, const char* end, bool begin_starts_line) {
  while (end != begin && is_blank(end[-1])) --end;
  return end == begin ? begin_starts_line : end[-1] == '\n';
}

}  // namespace

const char* Lexer::find(const char* from, const char* to, char wanted) {
  const void* found = std::memchr(from, wanted, to - from);
  return found != nullptr ? static_cast<const char*>(found) : to;
}

const char* Lexer::end_of_block_comment(const char* opening) {
  for (const char* at = std::min(opening + 3, limit_); (at = find(at, limit_, '/')) != limit_; ++at) {
    if (at[-1] == '*') return at + 1;
  }
  diagnostics_.report(Diag::UnterminatedComment, location(opening));
  stop();
  return limit_;
}

// Only a `/` can hide a `#`, so those two are all that is looked for.
void Lexer::skip_to_directive() {
  const char* at = cursor_;
  const char* hash = find(at, limit_, '#');
  bool at_line_start = true;
  for (;;) {
    if (hash < at) hash = find(at, limit_, '#');
    const char* mark = find(at, hash, '/');
    if (!check_skipped_lengths(at, mark)) return;
    at_line_start = starts_line(at, mark, at_line_start);
    if (mark == limit_ || (mark == hash && at_line_start)) {
      cursor_ = mark;
      line_start_ = mark;
      return;
    }
    if (mark != hash && mark[1] == '/') {
      at = find(mark, limit_, '\n');
    } else if (mark != hash && mark[1] == '*') {
      at = end_of_block_comment(mark);
    } else {
      at = mark + 1;
      at_line_start = false;
    }
  }
}

void Lexer::skip_line() {
  const char* newline = find(cursor_, limit_, '\n');
  while (cursor_ != newline) {
    const char* mark = find(cursor_, newline, '/');
    if (!check_skipped_lengths(cursor_, mark)) return;
    if (mark == newline || mark[1] == '/') break;
    cursor_ = mark[1] == '*' ? end_of_block_comment(mark) : mark + 1;
    if (newline < cursor_) newline = find(cursor_, limit_, '\n');
  }
  cursor_ = newline == limit_ ? limit_ : newline + 1;
  line_start_ = cursor_;
}

// Browsers refuse an over-long token even where it is inactive. One must cover a multiple of the greatest length.
bool Lexer::check_skipped_lengths(const char* begin, const char* end) {
  for (const char* probe = begin; static_cast<size_t>(end - probe) > max_token_length_;) {
    probe += max_token_length_;
    const char* run = probe;
    while (run != begin && may_be_in_long_token(run[-1])) --run;
    while (probe != end && may_be_in_long_token(*probe)) ++probe;
    if (static_cast<size_t>(probe - run) <= max_token_length_) continue;
    while (run < probe) {
      const char* token = run;
      run += sources_.spelling(location(token)).size();
      if (static_cast<size_t>(run - token) > max_token_length_) {
        refuse_length(token, run);
        return false;
      }
    }
  }
  return true;
}

// Reading on would let a macro multiply the cost of such a token.
void Lexer::refuse_length(const char* begin, const char* end) {
  diagnostics_.report(Diag::TokenTooLong, location(begin), {int64_t{end - begin}, int64_t{max_token_length_}});
  stop();
}

}  // namespace glvet
