// Rewrites one expression with what is known of its variables. A literal has no precision, so a known operand becomes
// one only where that leaves its operation's precision as it was. What the language leaves undefined is not folded.
#pragma once

#include <vector>

#include "fold/fold.h"
#include "optimizer/usage.h"

namespace glvet {

// What a variable holds: a value, the same as another variable, or neither.
struct Knowledge {
  ValueId value{};
  VariableId copy_of{};
};

class Folder {
 public:
  Folder(Shader& shader, const Usage& usage, const std::vector<Knowledge>& variables)
      : shader_(shader), tree_(shader.tree), usage_(usage), variables_(variables) {}

  // Folds a whole expression, and gives its value if that is known.
  ValueId rewrite(ExprId root);

 private:
  ValueId evaluate(ExprId id);
  ValueId read(Expr& mention);
  ValueId choose(ExprId id);
  ValueId fold(const Expr& expr);
  ValueId fold_part(const Expr& expr);
  ValueId keep(TypeId type, const Folded& folded);
  void spell_operands(const Expr& expr, bool are_all_known);
  void spell_index(const Expr& index);
  void spell(ExprId id);

  ValueId& value(ExprId id) { return values_[id.index]; }
  const Scalar* components(ExprId id);

  Shader& shader_;
  Tree& tree_;
  const Usage& usage_;
  const std::vector<Knowledge>& variables_;
  // Each expression's value. Only one with no effects has any.
  std::vector<ValueId> values_ = std::vector<ValueId>(tree_.exprs.size());
  std::vector<ConstantView> views_;
  // A node through which the tree shows a value's components.
  const ExprId window_ = tree_.add(Expr{});
};

}  // namespace glvet
