// The packing algorithm of GLSL ES 1.00's appendix A.7, on a grid of four columns.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "types.h"

namespace glvet {

struct PackingItem {
  TypeId type{};          // a scalar, vector or matrix
  uint32_t count = 1;     // an array's length
  bool is_field = false;  // Chromium places a varying struct's fields before all else, in the order given
};

// The index of the first item for which there is no room, if any. This is Chromium's variant, in which a matrix that is
// not square takes only its own columns and rows, and ints sort apart from floats. For the appendix's own rule, pass
// float types and the square of each matrix's larger side.
std::optional<size_t> find_unpackable(std::span<const PackingItem> items, uint32_t row_count);

}  // namespace glvet
