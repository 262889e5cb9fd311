#include "text/text_buffer.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "assertion.h"

namespace glvet {
namespace {

constexpr size_t kFirstSize = size_t{16} << 10;
constexpr size_t kMaxNumberLength = 24;

}  // namespace

TextBuffer::TextBuffer() : data_(new char[kFirstSize]), at_(data_.get()), end_(at_ + kFirstSize) {}

void TextBuffer::clear() {
  at_ = data_.get();
  overflowed_ = false;
}

void TextBuffer::grow(size_t count) {
  GLVET_ASSERT(count <= kMaxSize);
  if (size() + count > kMaxSize) {
    overflowed_ = true;
    at_ = data_.get();
  }
  const size_t used = size();
  auto capacity = static_cast<size_t>(end_ - data_.get());
  if (used + count <= capacity) return;
  while (capacity < used + count) capacity *= 2;
  decltype(data_) larger(new char[capacity]);
  std::memcpy(larger.get(), data_.get(), used);
  data_ = std::move(larger);
  at_ = data_.get() + used;
  end_ = data_.get() + capacity;
}

TextBuffer& TextBuffer::add(uint32_t number) {
  char* first = reserve(kMaxNumberLength);
  at_ = std::to_chars(first, end_, number).ptr;
  return *this;
}

TextBuffer& TextBuffer::operator<<(int32_t number) {
  const auto bits = static_cast<uint32_t>(number);
  return number < 0 ? *this << '-' << (0U - bits) : *this << bits;
}

TextBuffer& TextBuffer::operator<<(float number) {
  if (std::signbit(number)) *this << '-';
  const float magnitude = std::fabs(number);

  // Most literals have a few decimals. Up to six digits, only one decimal reads back as a given float.
  if (magnitude < 1000) {
    const auto thousandths = static_cast<uint32_t>(magnitude * 1000 + 0.25F);
    if (static_cast<float>(thousandths) / 1000 == magnitude) {
      *this << thousandths / 1000 << '.';
      uint32_t rest = thousandths % 1000;
      do {
        *this << rest / 100;
        rest = rest % 100 * 10;
      } while (rest != 0);
      return *this;
    }
  }

  char* first = reserve(kMaxNumberLength);
  at_ = std::to_chars(first, end_, magnitude).ptr;
  const bool looks_whole = std::none_of(first, at_, [](char c) { return c == '.' || c == 'e'; });
  return looks_whole ? *this << ".0" : *this;
}

}  // namespace glvet
