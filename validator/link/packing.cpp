#include "link/packing.h"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

namespace glvet {
namespace {

constexpr uint32_t kColumnCount = 4;

// The free rows of one column. They are kept as runs, so that the work doesn't depend on the limit.
class Column {
 public:
  void reset(uint32_t row_count) {
    runs_ = {{row_count, 0}};
    free_ = row_count;
  }

  uint64_t free_rows() const { return free_; }

  // The first row from `from` on at which `height` rows are free.
  std::optional<uint64_t> first_fit(uint64_t from, uint64_t height) const {
    for (auto run = runs_.lower_bound(from + height); run != runs_.end(); ++run) {
      if (run->first - run->second >= height) return std::max(from, run->second);
    }
    return std::nullopt;
  }

  std::optional<uint64_t> last_fit(uint64_t height) const {
    for (auto run = runs_.rbegin(); run != runs_.rend(); ++run) {
      if (run->first - run->second >= height) return run->first - height;
    }
    return std::nullopt;
  }

  void take(uint64_t row, uint64_t height) {
    const auto run = runs_.lower_bound(row + height);
    if (run->second < row) runs_[row] = run->second;
    run->second = row + height;
    if (run->second == run->first) runs_.erase(run);
    free_ -= height;
  }

 private:
  std::map<uint64_t, uint64_t> runs_;  // from the row after each to its first
  uint64_t free_ = 0;
};

class Grid {
 public:
  explicit Grid(uint32_t row_count) {
    for (Column& column : columns_) column.reset(row_count);
  }

  bool place(uint32_t width, uint64_t height) {
    if (width == 1) return place_scalars(height);
    return place_left(width, height) || (width == 2 && place_right(height));
  }

 private:
  // The first column fills from the top with no gaps, so only one row can be the first that is free.
  bool place_left(uint32_t width, uint64_t height) {
    const std::optional<uint64_t> row = columns_[0].first_fit(0, height);
    if (!row || (width > 2 && columns_[2].first_fit(*row, height) != row)) return false;
    for (uint32_t column = 0; column < width; ++column) columns_[column].take(*row, height);
    return true;
  }

  // Before the scalars come, the last column is free wherever the third is.
  bool place_right(uint64_t height) {
    const std::optional<uint64_t> row = columns_[2].last_fit(height);
    if (!row) return false;
    columns_[2].take(*row, height);
    columns_[3].take(*row, height);
    return true;
  }

  // In the fullest column that has room.
  bool place_scalars(uint64_t height) {
    Column* best = nullptr;
    for (Column& column : columns_) {
      if ((best == nullptr || column.free_rows() < best->free_rows()) && column.first_fit(0, height)) best = &column;
    }
    if (best != nullptr) best->take(*best->first_fit(0, height), height);
    return best != nullptr;
  }

  std::array<Column, kColumnCount> columns_;
};

bool is_mat2(const Type& type) { return type.columns == 2 && type.rows == 2; }

// mat4, mat2, vec4, mat3, vec3, vec2, scalars. Any other matrix goes with the square of its larger side.
uint32_t rank(const Type& type) {
  if (!type.is_matrix()) return type.rows == 4 ? 2 : 7U - type.rows;
  return is_mat2(type) ? 1 : std::max(type.columns, type.rows) == 4 ? 0 : 3;
}

}  // namespace

std::optional<size_t> find_unpackable(std::span<const PackingItem> items, uint32_t row_count) {
  // By rank, then longer arrays first, then as given.
  std::vector<std::pair<uint64_t, size_t>> order;
  order.reserve(items.size());
  for (const PackingItem& item : items) {
    order.emplace_back(uint64_t{rank(keyword_type(item.type))} << 32 | ~item.count, order.size());
  }
  std::sort(order.begin(), order.end());

  Grid grid(row_count);
  for (const auto& [key, index] : order) {
    const Type& type = keyword_type(items[index].type);
    const uint64_t height = uint64_t{type.columns} * items[index].count;
    if (height > 0 && !grid.place(is_mat2(type) ? kColumnCount : type.rows, height)) return index;
  }
  return std::nullopt;
}

}  // namespace glvet
