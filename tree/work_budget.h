// The one bound on a compilation's work. It counts steps, not time, so a verdict is the same on every machine.
//
// A step is about the cost of visiting one node. These are charged already: reading the source, emitting each node, and
// for each pass that `run_pass` starts, one walk over the tree and the nodes that it adds. Charge anything that can
// cost more: a walk over a type's fields, a search, a copy of a constant, a second walk over the same nodes.
//
//   if (!tree.work.spend(structure.field_count)) return;
//
// Whoever finds the budget spent only has to stop soon and leave the tree safe to walk. The validator and the
// translator then refuse the shader with `too-much-work`.
#pragma once

#include <cstdint>

namespace glvet {

class WorkBudget {
 public:
  static constexpr uint64_t kMaxSteps = uint64_t{1} << 26;

  // Charges the steps. False once the budget is spent, which it stays until the next compilation.
  bool spend(uint64_t steps) {
    steps_ += steps;
    return !is_spent();
  }
  bool is_spent() const { return steps_ > kMaxSteps; }
  uint64_t steps() const { return steps_; }

 private:
  uint64_t steps_ = 0;
};

}  // namespace glvet
