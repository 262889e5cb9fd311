// Moves the initialiser of a variable that is mentioned once to that mention.
//   before:  vec3 n = normalize(v);  float d = dot(n, l);  color = c * d;
//   after:   color = c * dot(normalize(v), l);
// No effect and no branch may lie between the two, so the value is the same and a derivative is taken by the same
// pixels. The variable must have its initialiser's precision. An empty block is left in the declaration's place.
#include <algorithm>
#include <vector>

#include "optimizer/steps.h"
#include "optimizer/usage.h"

namespace glvet {
namespace {

// A graft makes no expression higher than this.
constexpr uint32_t kMaxHeight = 24;

class Grafter {
 public:
  Grafter(Shader& shader, const TranslateOptions& options) : tree_(shader.tree), usage_(shader, options) {}

  void visit_block(StmtId block) {
    ++stretch_;
    for (const StmtId id : tree_.statements(block)) {
      const Stmt& stmt = tree_[id];
      const bool takes_grafts = stmt.expr && !stmt.is_loop() && usage_.has_inert_operands(stmt.expr);
      const uint32_t height = takes_grafts ? graft(stmt.expr, 0, true) : 0;
      if (stmt.kind != StmtKind::Declare || !usage_.is_inert(stmt.expr)) {
        ++stretch_;
      } else if (can_move(stmt)) {
        movable_[stmt.payload] = {id, stretch_, height};
      }
      if (stmt.body) visit_block(stmt.kind == StmtKind::Block ? id : stmt.body);
      if (stmt.kind == StmtKind::If && stmt.other) visit_block(stmt.other);
    }
    ++stretch_;
  }

 private:
  struct Movable {
    StmtId declaration;
    uint32_t stretch;
    uint32_t height;
  };

  bool can_move(const Stmt& declaration) const {
    const Variable& variable = tree_[declaration.variable()];
    const Expr& initializer = tree_[declaration.expr];
    const Usage::OfVariable& uses = usage_[declaration.variable()];
    return declaration.expr && uses.mentions == 1 && uses.writes == 0 && !initializer.is_constant &&
           tree_[variable.type].is_basic() && initializer.precision == variable.precision;
  }

  // Gives the height of the result.
  uint32_t graft(ExprId id, uint32_t depth, bool is_always_evaluated) {
    Expr& expr = tree_[id];
    if (expr.kind == ExprKind::Variable) {
      const Movable& movable = movable_[expr.payload];
      if (!is_always_evaluated || movable.stretch != stretch_ || depth + movable.height > kMaxHeight) return 1;
      tree_.replace(id, tree_[tree_[movable.declaration].expr]);
      tree_.replace(movable.declaration, Stmt{.kind = StmtKind::Block});
      return movable.height;
    }
    uint32_t height = 0;
    for (const ExprId operand : tree_.operands(id)) {
      height = std::max(height, graft(operand, depth + 1, is_always_evaluated));
      expr.has_effects |= tree_[operand].has_effects;
      is_always_evaluated &= !is_conditional(expr);
    }
    return height + 1;
  }

  Tree& tree_;
  const Usage usage_;
  // Numbers the runs of declarations that have no effect, each with the statement that ends it.
  uint32_t stretch_ = 0;
  std::vector<Movable> movable_ = std::vector<Movable>(tree_.variables.size());
};

}  // namespace

void graft_expressions(Shader& shader, const TranslateOptions& options) {
  Grafter grafter(shader, options);
  for (const FunctionId id : shader.functions) grafter.visit_block(shader.tree[id].body);
}

}  // namespace glvet
