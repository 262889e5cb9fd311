// The std140 layout, in bytes. It is built from the inside out, so it serves a tree's types and an interface's alike.
#pragma once

#include <cstdint>

#include "types.h"

namespace glvet {

struct Std140 {
  uint32_t alignment = 16;
  uint32_t size = 0;           // saturates at UINT32_MAX
  uint32_t array_stride = 0;   // 0 unless it is an array
  uint32_t matrix_stride = 0;  // 0 unless it is a matrix or an array of them
};

// The layout of a scalar, a vector or a matrix.
Std140 std140_basic(const Type& type, bool row_major);
// A length of 0 gives the element itself.
Std140 std140_array(Std140 element, uint32_t length);

// Places the members of a struct or a block, in order.
class Std140Struct {
 public:
  // Gives the member's offset.
  uint32_t add(Std140 member);
  Std140 layout() const;

 private:
  uint32_t end_ = 0;
};

}  // namespace glvet
