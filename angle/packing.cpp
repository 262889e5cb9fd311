// The shapes of GL's types, and appendix A.7 of GLSL ES 1.00 as it is written. glvet's own link follows Chromium's
// variant of it, which accepts other programs.
#include <algorithm>
#include <array>
#include <functional>

#include "GLSLANG/ShaderLang.h"
#include "common/utilities.h"

namespace {

struct Shape {
  int columns;
  int rows;
};

Shape shape_of(sh::GLenum type) {
  // clang-format off
  switch (type) {
    case 0: return {0, 0};
    case 0x8B50: case 0x8B53: case 0x8B57: case 0x8DC6: return {2, 1};  // vec2, ivec2, bvec2, uvec2
    case 0x8B51: case 0x8B54: case 0x8B58: case 0x8DC7: return {3, 1};
    case 0x8B52: case 0x8B55: case 0x8B59: case 0x8DC8: return {4, 1};
    case 0x8B5A: return {2, 2};  // mat2
    case 0x8B65: return {2, 3};
    case 0x8B66: return {2, 4};
    case 0x8B67: return {3, 2};
    case 0x8B5B: return {3, 3};
    case 0x8B68: return {3, 4};
    case 0x8B69: return {4, 2};
    case 0x8B6A: return {4, 3};
    case 0x8B5C: return {4, 4};
    default: return {1, 1};
  }
  // clang-format on
}

// Wide things stack from the top and pairs fill from both ends, so each column's free rows are always one run: the
// grid comes down to four lengths.
class Packing {
 public:
  explicit Packing(int64_t rows) : rows_(rows) {}

  // `copies` is the length of the arrays of structs around it.
  bool add(const sh::ShaderVariable& variable, int64_t copies) {
    const int64_t length = variable.getArraySizeProduct();
    if (variable.isStruct()) {
      const int64_t all = std::min(copies * std::min(length, kTooMany), kTooMany);
      return std::ranges::all_of(variable.fields, [&](const auto& field) { return add(field, all); });
    }
    const auto [columns, rows] = shape_of(variable.type);
    const int side = std::max(columns, rows);
    const int width = rows == 2 && columns == 2 ? 4 : side;
    const int64_t height = length * (rows > 1 ? side : 1);
    if (width == 0 || height == 0) return true;
    if (height > rows_ || copies == kTooMany) return false;
    heights_[width] += height * copies;
    if (width * heights_[width] > 4 * rows_) return false;
    if (width <= 2) narrow_[width].insert(narrow_[width].end(), static_cast<size_t>(copies), height);
    return true;
  }

  bool fits() {
    const int64_t below = rows_ - heights_[4] - heights_[3];
    if (below < 0) return false;
    for (std::vector<int64_t>& heights : narrow_) std::ranges::sort(heights, std::greater());

    int64_t left = below;
    int64_t right = below;
    for (const int64_t height : narrow_[2]) {
      int64_t& half = height <= left ? left : right;
      if (height > half) return false;
      half -= height;
    }

    std::array<int64_t, 4> runs = {left, left, right, right + heights_[3]};
    for (const int64_t height : narrow_[1]) {
      std::ranges::sort(runs);
      const auto tightest = std::ranges::lower_bound(runs, height);
      if (tightest == runs.end()) return false;
      *tightest -= height;
    }
    return true;
  }

 private:
  static constexpr int64_t kTooMany = 1 << 24;  // far beyond any device, and small enough to multiply

  int64_t rows_;
  std::array<int64_t, 5> heights_{};            // the total, by width
  std::array<std::vector<int64_t>, 3> narrow_;  // each one, by width
};

}  // namespace

int gl::VariableRowCount(unsigned int type) { return shape_of(type).rows; }

int gl::VariableColumnCount(unsigned int type) { return shape_of(type).columns; }

bool sh::CheckVariablesWithinPackingLimits(int rows, const std::vector<ShaderVariable>& variables) {
  Packing packing(rows);
  return std::ranges::all_of(variables, [&](const auto& variable) { return packing.add(variable, 1); }) &&
         packing.fits();
}
