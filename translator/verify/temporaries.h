#pragma once

#include <map>
#include <vector>

#include "passes/ranges.h"

namespace glvet {

// Tells Ranges about the integers that the lowering moves into temporaries and helpers' parameters. A temporary is
// within the ranges of all that is stored in it, once a walk has passed those. So walk each function before those that
// it calls.
class TemporaryRanges {
 public:
  TemporaryRanges(const Shader& shader, Ranges& ranges);

  // For each expression that Ranges::walk() visits.
  void pass(ExprId id);

 private:
  struct Temporary {
    uint32_t stores_left = 0;
    Range range{INT64_MAX, INT64_MIN};
  };

  void note_stores(ExprId id);
  void note_store(VariableId target, ExprId stored);

  const Shader& shader_;
  const Tree& tree_ = shader_.tree;
  Ranges& ranges_;
  std::vector<Temporary> temporaries_{tree_.variables.size()};
  std::map<uint32_t, VariableId> targets_;  // by the expression that is stored
};

}  // namespace glvet
