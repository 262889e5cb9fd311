// Moves a declaration down to the assignment that first mentions its variable, which then needs no zeroing.
//   before:  vec3 n;  work();  n = normalize(v);
//   after:   work();  vec3 n = normalize(v);
// The two must be in one block, with no label between them. An empty block is left in the declaration's place.
#include <vector>

#include "optimizer/steps.h"

namespace glvet {
namespace {

class Merger {
 public:
  explicit Merger(Tree& tree) : tree_(tree) {}

  void visit_block(StmtId block) {
    StmtId stretch = block;
    for (const StmtId id : tree_.statements(block)) {
      Stmt& stmt = tree_[id];
      if (stmt.kind == StmtKind::Case) stretch = id;
      if (stmt.kind == StmtKind::Declare && !stmt.expr) unset_[stmt.payload] = {id, stretch};
      if (stmt.kind == StmtKind::Expression) merge(stmt, stretch);
      if (stmt.kind == StmtKind::For) mention(tree_[stmt.other].expr);
      mention(stmt.expr);
      mention(stmt.step);
      if (stmt.body) visit_block(stmt.kind == StmtKind::Block ? id : stmt.body);
      if (stmt.kind == StmtKind::If && stmt.other) visit_block(stmt.other);
    }
  }

 private:
  // A declaration whose variable has not been mentioned yet.
  struct Unset {
    StmtId declaration;
    StmtId stretch;  // the block or the label that it follows
  };

  void merge(Stmt& stmt, StmtId stretch) {
    const Expr& assignment = tree_[stmt.expr];
    const Expr& target = tree_[assignment.first];
    if (assignment.kind != ExprKind::Assign || assignment.op != Op::None || target.kind != ExprKind::Variable) return;
    const Unset& unset = unset_[target.payload];
    if (unset.stretch != stretch) return;
    mention(target.next);
    if (!unset.declaration) return;
    tree_.replace(unset.declaration, Stmt{.kind = StmtKind::Block});
    stmt.kind = StmtKind::Declare;
    stmt.payload = target.payload;
    stmt.expr = target.next;
    unset_[target.payload] = {};
  }

  void mention(ExprId id) {
    if (tree_[id].kind == ExprKind::Variable) unset_[tree_[id].payload] = {};
    for (const ExprId operand : tree_.operands(id)) mention(operand);
  }

  Tree& tree_;
  std::vector<Unset> unset_ = std::vector<Unset>(tree_.variables.size());
};

}  // namespace

void merge_declarations(Shader& shader, const TranslateOptions& /*options*/) {
  Merger merger(shader.tree);
  for (const FunctionId id : shader.functions) {
    if (shader.tree[id].features.has(Feature::UnsetLocal)) merger.visit_block(shader.tree[id].body);
  }
}

}  // namespace glvet
