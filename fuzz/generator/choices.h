#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace glvet::fuzz {

// Decisions drawn from bytes, one byte each, so that a small change to the bytes is a small change to the result.
// Past the last byte every answer is the first and simplest.
class Choices {
 public:
  explicit Choices(std::span<const uint8_t> bytes) : rest_(bytes) {}

  uint8_t byte() {
    if (rest_.empty()) return 0;
    const uint8_t first = rest_.front();
    rest_ = rest_.subspan(1);
    return first;
  }
  uint32_t below(size_t count) { return static_cast<uint32_t>(byte() % count); }
  uint32_t between(uint32_t least, uint32_t most) { return least + below(most - least + 1); }
  bool one_in(uint32_t count) { return below(count) == count - 1; }

  template <typename Items>
  const auto& among(const Items& items) {
    return items[below(items.size())];
  }
  template <typename Item = std::string_view>
  Item one_of(std::initializer_list<std::type_identity_t<Item>> items) {
    return items.begin()[below(items.size())];
  }

  std::span<const uint8_t> rest() const { return rest_; }

 private:
  std::span<const uint8_t> rest_;
};

}  // namespace glvet::fuzz
