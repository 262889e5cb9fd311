// Propagates constants and copies, and folds the operations that this makes constant.
//   before:  float k = 2.0;  vec2 p = uv;  use(p * (k + 1.0));
//   after:   float k = 2.0;  vec2 p = uv;  use(uv * 3.0);
// What a variable's last write in the text gives it, it holds for the rest of that block: any path from another write
// to there passes that one again. A copy between two precisions is a conversion, and stays.
#include "optimizer/folder.h"
#include "optimizer/steps.h"

namespace glvet {
namespace {

class Propagator {
 public:
  Propagator(Shader& shader, const TranslateOptions& options)
      : shader_(shader), tree_(shader.tree), usage_(shader, options), folder_(shader, usage_, known_) {}

  void run() {
    for (const VariableId id : shader_.globals) {
      if (usage_[id].writes == 0) known_[id.index].value = tree_[tree_[id].initializer].value;
    }
    for (const FunctionId id : shader_.functions) visit_block(tree_[id].body);
  }

 private:
  void visit_block(StmtId block) {
    const size_t outer = learnt_.size();
    for (const StmtId id : tree_.statements(block)) {
      const Stmt& stmt = tree_[id];
      if (stmt.kind == StmtKind::Case) forget(outer);
      if (stmt.kind == StmtKind::For && stmt.other) visit(tree_[stmt.other].expr);
      const ValueId value = visit(stmt.expr);
      visit(stmt.step);
      if (stmt.kind == StmtKind::Declare && stmt.expr) learn(stmt.variable(), tree_[stmt.expr], value);
      if (stmt.kind == StmtKind::Expression) learn_assignment(tree_[stmt.expr]);
      if (stmt.body) visit_block(stmt.kind == StmtKind::Block ? id : stmt.body);
      if (stmt.kind == StmtKind::If && stmt.other) visit_block(stmt.other);
    }
    forget(outer);
  }

  ValueId visit(ExprId root) {
    if (!root) return {};
    pass_writes(root);
    return folder_.rewrite(root);
  }

  void pass_writes(ExprId id) {
    if (!tree_[id].has_effects) return;
    for_each_target(tree_, tree_[id], [this](VariableId target) { ++passed_writes_[target.index]; });
    for (const ExprId operand : tree_.operands(id)) pass_writes(operand);
  }

  // Any call might write a global.
  bool is_settled(VariableId id) const {
    return usage_[id].writes == (tree_[id].is_global ? 0 : passed_writes_[id.index]);
  }

  void learn_assignment(const Expr& expr) {
    const Expr& target = tree_[expr.first];
    if (expr.kind != ExprKind::Assign || expr.op != Op::None || target.kind != ExprKind::Variable) return;
    const Expr& source = tree_[target.next];
    learn(target.variable(), source, source.is_constant ? source.value : ValueId{});
  }

  void learn(VariableId id, const Expr& source, ValueId value) {
    if (!is_settled(id)) return;
    const bool is_copy = source.kind == ExprKind::Variable && !source.is_constant && is_settled(source.variable()) &&
                         source.precision == tree_[id].precision && !tree_[source.type].has_array;
    known_[id.index] = {value, is_copy ? source.variable() : VariableId{}};
    learnt_.push_back(id);
  }

  void forget(size_t kept) {
    for (; learnt_.size() > kept; learnt_.pop_back()) known_[learnt_.back().index] = {};
  }

  Shader& shader_;
  Tree& tree_;
  const Usage usage_;
  std::vector<Knowledge> known_ = std::vector<Knowledge>(tree_.variables.size());
  std::vector<uint32_t> passed_writes_ = std::vector<uint32_t>(tree_.variables.size());
  std::vector<VariableId> learnt_;
  Folder folder_;
};

}  // namespace

void propagate(Shader& shader, const TranslateOptions& options) { Propagator(shader, options).run(); }

}  // namespace glvet
