// The values that browsers fold constants to, where they are not what the code would compute. A verdict follows these,
// while the tree holds the computed ones: `1 / 0` is 1 in the code, but the highest integer as an array's size.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "tree.h"

namespace glvet {

// A copy of the tree's scalars, made only for the rare shader in which one of them differs.
class BrowserValues {
 public:
  void clear() { scalars_.clear(); }
  bool differ() const { return !scalars_.empty(); }

  // Good until the next call, or the next value that the tree gets.
  std::span<const Scalar> value_of(const Tree& tree, ExprId id) {
    if (!differ()) return tree.value_of(id);
    catch_up(tree);
    return std::span(scalars_).subspan(tree[id].value.index, tree.type_of(id).components);
  }
  Scalar scalar_of(const Tree& tree, ExprId id) { return differ() ? value_of(tree, id).front() : tree.scalar_of(id); }

  // `components` must not lie in this object.
  void set(const Tree& tree, ValueId value, std::span<const Scalar> components) {
    if (!differ() && std::ranges::equal(components, tree.scalars().subspan(value.index, components.size()))) return;
    catch_up(tree);
    std::ranges::copy(components, scalars_.begin() + value.index);
  }

  // `to` is a newer value than `from`.
  void copy(const Tree& tree, ValueId from, ValueId to, uint32_t count) {
    if (!differ()) return;
    catch_up(tree);
    std::copy_n(scalars_.begin() + from.index, count, scalars_.begin() + to.index);
  }

 private:
  void catch_up(const Tree& tree) {
    const std::span<const Scalar> added = tree.scalars().subspan(scalars_.size());
    scalars_.insert(scalars_.end(), added.begin(), added.end());
  }

  std::vector<Scalar> scalars_;
};

}  // namespace glvet
