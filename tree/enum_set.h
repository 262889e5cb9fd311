#pragma once

#include <cstdint>
#include <initializer_list>

#include "assertion.h"

namespace glvet {

// A set of the enumerators of an enumeration, with one of `Bits` for each.
template <typename Enum, typename Bits = uint32_t>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> members) {
    for (const Enum member : members) add(member);
  }

  constexpr bool has(Enum member) const { return (bits_ & bit(member)) != 0; }
  constexpr bool has_any(EnumSet others) const { return (bits_ & others.bits_) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr void add(Enum member) { bits_ |= bit(member); }
  constexpr void add(EnumSet others) { bits_ |= others.bits_; }
  constexpr void remove(Enum member) { bits_ &= ~bit(member); }
  constexpr void set(Enum member, bool present) { present ? add(member) : remove(member); }
  constexpr EnumSet operator+(EnumSet others) const {
    others.bits_ |= bits_;
    return others;
  }
  constexpr EnumSet operator-(EnumSet others) const {
    others.bits_ = static_cast<Bits>(bits_ & ~others.bits_);
    return others;
  }
  constexpr bool operator==(const EnumSet&) const = default;

 private:
  // An enumeration with a `Count` is measured as it compiles, and any other as its members come.
  static constexpr Bits bit(Enum member) {
    constexpr uint32_t kRoom = 8 * sizeof(Bits);
    if constexpr (requires { Enum::Count; }) {
      static_assert(static_cast<uint32_t>(Enum::Count) <= kRoom, "give this set wider Bits");
    } else {
      GLVET_ASSERT(static_cast<uint32_t>(member) < kRoom);
    }
    return static_cast<Bits>(Bits{1} << static_cast<uint32_t>(member));
  }

  Bits bits_ = 0;
};

}  // namespace glvet
