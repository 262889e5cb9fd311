#include "link/packing.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <vector>

namespace glvet {
namespace {

constexpr uint32_t kColumnCount = 4;
constexpr uint32_t kRankCount = 8;  // the last is for a type that takes no room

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

  // The last such row up to `from`.
  std::optional<uint64_t> last_fit(uint64_t from, uint64_t height) const {
    auto after = runs_.lower_bound(from + height);
    if (after != runs_.end()) ++after;
    for (auto run = std::make_reverse_iterator(after); run != runs_.rend(); ++run) {
      if (run->second <= from && run->first - run->second >= height) return std::min(from, run->first - height);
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
    const std::span<Column> columns(columns_);
    return place_across(columns.first(width), height, &Column::first_fit, 0) ||
           (width == 2 && place_across(columns.last(2), height, &Column::last_fit, UINT32_MAX));
  }

 private:
  using Search = std::optional<uint64_t> (Column::*)(uint64_t, uint64_t) const;

  // The columns take turns to move `row` on, until it suits them all.
  static bool place_across(std::span<Column> columns, uint64_t height, Search search, uint64_t row) {
    for (size_t turn = 0, agreed = 0; agreed < columns.size(); ++turn) {
      const std::optional<uint64_t> fit = (columns[turn % columns.size()].*search)(row, height);
      if (!fit) return false;
      agreed = *fit == row ? agreed + 1 : 1;
      row = *fit;
    }
    for (Column& column : columns) column.take(row, height);
    return true;
  }

  // Places a run of scalars in the fullest column that has room.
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

// Fields first, then the rest by rank. Within a rank, Chromium puts longer arrays first only among neighbours of one
// type.
std::vector<size_t> packing_order(std::span<const PackingItem> items) {
  struct Run {
    TypeId type{};
    size_t start = 0;
  };
  std::array<Run, kRankCount> runs{};
  std::vector<std::array<size_t, 4>> keys(items.size());
  for (size_t index = 0; index < items.size(); ++index) {
    const PackingItem& item = items[index];
    keys[index] = {0, 0, 0, index};
    if (item.is_field) continue;
    const uint32_t place = rank(keyword_type(item.type));
    if (runs[place].type != item.type) runs[place] = {item.type, index};
    keys[index] = {place + 1, runs[place].start, ~item.count, index};
  }
  std::ranges::sort(keys);
  std::vector<size_t> order(items.size());
  std::ranges::transform(keys, order.begin(), [](const auto& key) { return key.back(); });
  return order;
}

}  // namespace

std::optional<size_t> find_unpackable(std::span<const PackingItem> items, uint32_t row_count) {
  Grid grid(row_count);
  for (const size_t index : packing_order(items)) {
    const Type& type = keyword_type(items[index].type);
    const uint64_t height = uint64_t{type.columns} * items[index].count;
    if (height > 0 && !grid.place(is_mat2(type) ? kColumnCount : type.rows, height)) return index;
  }
  return std::nullopt;
}

}  // namespace glvet
