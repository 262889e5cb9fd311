#pragma once

#include <vector>

#include "builder.h"

namespace glvet {

// Copies a function's body, with variables of the copy's own.
class BodyCopier {
 public:
  explicit BodyCopier(Tree& tree) : tree_(tree) {}

  // Turns a call into statements. The inliner has judged that it may, and each `return` of the callee is in its tail.
  // Adds the statements to `code`, and leaves the result in the call's place: a mere constant, if there is none.
  void expand(ExprId call, StmtList& code);
  // The caller lists the new function.
  FunctionId duplicate(FunctionId id);

 private:
  // What a parameter or a local of the callee stands for in the copy.
  struct Substitute {
    VariableId variable;
    ExprId sampler;  // the argument, for a parameter that holds one
  };

  void pass(VariableId parameter, ExprId argument, StmtList& code, StmtList& copies_out);
  VariableId copy(VariableId id);
  ExprId copy(ExprId id);
  StmtId copy(StmtId id);

  Tree& tree_;
  Builder build_{tree_};
  std::vector<Substitute> substitutes_;
  VariableId result_{};
  bool keeps_returns_ = false;
};

}  // namespace glvet
