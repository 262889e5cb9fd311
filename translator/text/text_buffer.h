#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

namespace glvet {

// What the printers write into. It keeps its memory for the next shader.
class TextBuffer {
 public:
  static constexpr size_t kMaxSize = size_t{64} << 20;
  // Indentation stops at this depth, and altogether after this much text, so that it never fills the buffer.
  static constexpr size_t kMaxIndent = 16;
  static constexpr size_t kMaxIndentedSize = size_t{1} << 20;

  TextBuffer();
  void clear();

  TextBuffer& operator<<(char character) {
    *reserve(1) = character;
    ++at_;
    return *this;
  }
  [[gnu::always_inline]] TextBuffer& operator<<(std::string_view text) {
    std::memcpy(reserve(text.size()), text.data(), text.size());
    at_ += text.size();
    return *this;
  }
  TextBuffer& operator<<(uint32_t number) {
    return number < 10 ? *this << static_cast<char>('0' + number) : add(number);
  }
  TextBuffer& operator<<(int32_t number);
  // The shortest text that reads back to the same bits, with a point or an exponent. `number` must be finite.
  TextBuffer& operator<<(float number);

  // Ends the line and indents the next by `depth` levels.
  void new_line(uint32_t depth) {
    char* line = reserve(1 + 2 * kMaxIndent);
    *line = '\n';
    std::memset(line + 1, ' ', 2 * kMaxIndent);
    at_ += 1 + 2 * std::min(size_t{depth}, size() < kMaxIndentedSize ? kMaxIndent : 0);
  }

  // More than kMaxSize was written, so the contents are meaningless. Writing on is harmless.
  bool overflowed() const { return overflowed_; }
  size_t size() const { return static_cast<size_t>(at_ - data_.get()); }
  std::string_view view() const { return {data_.get(), size()}; }

 private:
  char* reserve(size_t count) {
    if (static_cast<size_t>(end_ - at_) < count) [[unlikely]] {
      grow(count);
    }
    return at_;
  }
  void grow(size_t count);
  TextBuffer& add(uint32_t number);

  std::unique_ptr<char[]> data_;  // NOLINT(modernize-avoid-c-arrays): a vector would zero it
  char* at_ = nullptr;
  char* end_ = nullptr;
  bool overflowed_ = false;
};

}  // namespace glvet
