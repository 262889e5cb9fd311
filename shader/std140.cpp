#include "std140.h"

#include "saturating.h"

namespace glvet {
namespace {

constexpr uint32_t kComponentSize = 4;
constexpr uint32_t kRowSize = 16;

uint32_t round_up(uint32_t value, uint32_t alignment) {
  return saturate((uint64_t{value} + alignment - 1) / alignment * alignment);
}

}  // namespace

Std140 std140_basic(const Type& type, bool row_major) {
  if (type.is_matrix()) return {.size = kRowSize * (row_major ? type.rows : type.columns), .matrix_stride = kRowSize};
  const uint32_t size = kComponentSize * type.rows;
  return {.alignment = type.rows == 1 || type.rows == 2 ? size : kRowSize, .size = size};
}

Std140 std140_array(Std140 element, uint32_t length) {
  if (length == 0) return element;
  const uint32_t stride = round_up(element.size, kRowSize);
  return {.size = saturating_multiply(stride, length), .array_stride = stride, .matrix_stride = element.matrix_stride};
}

uint32_t Std140Struct::add(Std140 member) {
  const uint32_t offset = round_up(end_, member.alignment);
  end_ = saturating_add(offset, member.size);
  return offset;
}

Std140 Std140Struct::layout() const { return {.size = round_up(end_, kRowSize)}; }

}  // namespace glvet
