#pragma once

#include <vector>

#include "passes/builder.h"

namespace glvet {

// A constant expression, with a node for each scalar, vector or matrix in the type: the caller bounds its size. With an
// array in it, it is not legal in ES 1.00.
ExprId zero_value(Tree& tree, TypeId type);

// The cheapest precision in which an int, or a float, holds every whole number up to `count`.
Precision counting_precision(Version version, uint32_t count);

// Makes short code that zeroes a variable of any size, and that is legal in ES 1.00: a loop for a long array, and one
// helper for each large struct. It takes no part in a loop budget.
class Zeroer {
 public:
  Zeroer(Shader& shader, bool without_loops) : shader_(shader), tree_(shader.tree), without_loops_(without_loops) {}

  // Whether zero_value() is short and legal for the type.
  bool has_short_value(TypeId type) const;
  // `place` is an l-value with no effects and no parent. It is used up.
  void zero(ExprId place, StmtList& code);
  // Puts the helpers that the code calls into Shader::functions.
  void add_helpers();

 private:
  void zero_array(ExprId array, StmtList& code);
  bool unrolls(ExprId array);
  FunctionId helper_for(TypeId structure);

  Shader& shader_;
  Tree& tree_;
  Builder build_{tree_};
  bool without_loops_;
  uint32_t unrolled_ = 0;
  std::vector<FunctionId> helper_of_struct_;
  std::vector<FunctionId> helpers_;
};

}  // namespace glvet
