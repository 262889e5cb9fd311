// Takes the branch that a constant test chooses, drops what no path reaches, and opens bare blocks.
//   before:  if (true) { a(); return; } b();          if (c) {} else { d(); }
//   after:   a(); return;                             if (!c) { d(); }
// Afterwards a Block is only ever a body, and no `else` is empty.
#include <utility>

#include "builder.h"
#include "optimizer/steps.h"

namespace glvet {
namespace {

class BranchSimplifier {
 public:
  explicit BranchSimplifier(Tree& tree) : tree_(tree) {}

  // Each simplify function gives whether a path leads on to what follows.
  bool simplify_block(StmtId block) {
    StmtList kept{};
    const bool goes_on = take_statements(block, kept);
    tree_[block].body = kept.first;
    return goes_on;
  }

 private:
  bool take_statements(StmtId block, StmtList& kept) {
    bool is_reached = true;
    bool has_labels = false;
    for (StmtId id = tree_[block].body, next{}; id; id = next) {
      Stmt& stmt = tree_[id];
      next = stmt.next;
      if (stmt.kind == StmtKind::Case) is_reached = has_labels = true;
      if (is_reached) {
        is_reached = take(id, kept);
      } else if (has_labels && stmt.kind == StmtKind::Declare) {
        // An unreachable declaration stays, as its variable is in scope under the later labels.
        tree_.append(kept, id);
      }
    }
    return is_reached;
  }

  bool take(StmtId id, StmtList& kept) {
    Stmt& stmt = tree_[id];
    if (stmt.kind == StmtKind::Block) return take_statements(id, kept);
    const bool is_constant = stmt.expr && tree_[stmt.expr].kind == ExprKind::Constant;
    const bool holds = is_constant && tree_.scalar_of(stmt.expr).as_bool();
    if (is_constant && stmt.kind == StmtKind::If) return take_statements(holds ? stmt.body : stmt.other, kept);
    if (is_constant && stmt.kind == StmtKind::While && !holds) return true;
    tree_.append(kept, id);
    if (stmt.kind == StmtKind::If) return simplify_if(stmt);
    if (stmt.body) simplify_block(stmt.body);
    // What follows `discard` stays: a target may run it for the sake of the neighbours' derivatives.
    return stmt.kind != StmtKind::Return && stmt.kind != StmtKind::Break && stmt.kind != StmtKind::Continue;
  }

  bool simplify_if(Stmt& stmt) {
    const bool then_goes_on = simplify_block(stmt.body);
    if (!stmt.other) return true;
    const bool else_goes_on = simplify_block(stmt.other);
    if (!tree_[stmt.body].body && tree_[stmt.other].body) {
      const Expr& test = tree_[stmt.expr];
      stmt.expr = test.op == Op::Not ? test.first : Builder(tree_).unary(Op::Not, stmt.expr);
      std::swap(stmt.body, stmt.other);
    }
    if (!tree_[stmt.other].body) stmt.other = {};
    return then_goes_on || else_goes_on;
  }

  Tree& tree_;
};

}  // namespace

void simplify_branches(Shader& shader, const TranslateOptions& /*options*/) {
  for (const FunctionId id : shader.functions) BranchSimplifier(shader.tree).simplify_block(shader.tree[id].body);
}

}  // namespace glvet
