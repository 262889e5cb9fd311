#pragma once

#include <vector>

#include "builder.h"

namespace glvet {

// A constant expression, with a node for each scalar, vector or matrix in the type: the caller bounds its size. With an
// array in it, it is not legal in ES 1.00.
ExprId zero_value(Tree& tree, TypeId type);

// The cheapest precision in which an int, or a float, holds every whole number up to `count`.
Precision counting_precision(Version version, uint32_t count);

// Whether the last thing in a block, on every path, is a `return`.
bool ends_in_return(const Tree& tree, StmtId block);

// Makes short code that zeroes a variable of any size, and that is legal in ES 1.00: a loop for a long array, and one
// helper for each struct that is large or nested.
class Zeroer {
 public:
  Zeroer(Shader& shader, bool without_loops) : shader_(shader), tree_(shader.tree), without_loops_(without_loops) {}

  // Whether zero_value() is short and legal for the type.
  bool has_short_value(TypeId type) const;
  // Adds to `code`, which the caller puts into `function`.
  void zero(VariableId variable, Function& function, StmtList& code);
  // Puts the helpers that the code calls into Shader::functions.
  void add_helpers();

 private:
  // Each zero function uses up its l-value, which has no effects and no parent.
  void zero(ExprId place, StmtList& code);
  void zero_fields(ExprId structure, StmtList& code);
  void zero_array(ExprId array, StmtList& code);

  bool unrolls(ExprId array, uint32_t length);
  bool may_unroll(uint32_t parts);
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
