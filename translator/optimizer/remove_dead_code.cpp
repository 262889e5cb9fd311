// Keeps only the statements, variables and functions that an output, a `discard` or the loop budget can depend on.
//   before:  float a = f(x);  if (c) { a += 1.0; }  color = y;
//   after:   color = y;
// Everything is dead until something live needs it, so chains and cycles of dead stores go in one round. Afterwards
// `is_used` is false for the uniforms and inputs that are no longer mentioned.
#include <utility>
#include <vector>

#include "optimizer/steps.h"
#include "optimizer/usage.h"

namespace glvet {
namespace {

class DeadCodeRemover {
 public:
  DeadCodeRemover(Shader& shader, const TranslateOptions& options)
      : shader_(shader), tree_(shader.tree), usage_(shader, options), has_budget_(options.loop_budget != 0) {}

  void run() {
    is_called_[shader_.functions.back().index] = true;
    unsurveyed_.push_back(shader_.functions.back());
    while (!unsurveyed_.empty()) {
      const FunctionId called = unsurveyed_.back();
      unsurveyed_.pop_back();
      survey_function(called);
    }
    std::erase_if(shader_.functions, [this](FunctionId id) { return !is_called_[id.index]; });
    for (const FunctionId id : shader_.functions) sweep(tree_[id].body);
    sweep_globals();
  }

 private:
  // A variable or a statement, with the statements that are live if it is.
  struct Need {
    bool is_live = false;
    StmtId first_dependent{};
  };
  struct Place {
    Need need;
    StmtId parent{};
    StmtId next_dependent{};
  };

  void survey_function(FunctionId id) {
    survey(tree_[id].body, {}, {});
    while (!pending_.empty()) {
      const StmtId live = pending_.back();
      pending_.pop_back();
      follow(live);
    }
  }

  void survey(StmtId id, StmtId parent, StmtId loop) {
    const Stmt& stmt = tree_[id];
    Place& place = places_[id.index];
    place.parent = parent;
    if (Need* need = reason_for(stmt, loop); need == nullptr || need->is_live) {
      pending_.push_back(id);
    } else {
      place.next_dependent = std::exchange(need->first_dependent, id);
    }
    for (const StmtId child : tree_.chain(stmt.body)) survey(child, id, stmt.is_loop() ? id : loop);
    if (stmt.kind == StmtKind::If && stmt.other) survey(stmt.other, id, loop);
  }

  // What makes a statement live, besides those inside it; null if it always is.
  Need* reason_for(const Stmt& stmt, StmtId loop) {
    switch (stmt.kind) {
      case StmtKind::Block:
      case StmtKind::If: return usage_.is_inert(stmt.expr) ? &never_ : nullptr;
      case StmtKind::For: return !has_budget_ && only_counts(stmt) ? &never_ : nullptr;
      case StmtKind::Declare: return usage_.is_inert(stmt.expr) ? &variables_[stmt.payload] : nullptr;
      case StmtKind::Break:
      case StmtKind::Continue: return loop ? &places_[loop.index].need : nullptr;
      case StmtKind::Expression: {
        if (usage_.is_inert(stmt.expr)) return &never_;
        const VariableId target = private_target(stmt.expr);
        return target ? &variables_[target.index] : nullptr;
      }
      default: return nullptr;
    }
  }

  // The variable that an expression stores to, if it does nothing else and only the shader's own code can see that.
  VariableId private_target(ExprId id) const {
    const Expr& expr = tree_[id];
    if (expr.kind != ExprKind::Assign && expr.kind != ExprKind::Increment) return {};
    const VariableId target = tree_.root_variable(expr.first);
    const bool is_private = !tree_[target].is_interface() && !tree_[target].is_copied_out();
    return is_private && usage_.has_inert_operands(id) ? target : VariableId{};
  }

  // Whether a loop's header writes nothing but the variable that it declares.
  bool only_counts(const Stmt& loop) const {
    const Stmt& start = tree_[loop.other];
    return start.kind == StmtKind::Declare && usage_.is_inert(start.expr) && usage_.is_inert(loop.expr) &&
           private_target(loop.step) == start.variable();
  }

  void follow(StmtId id) {
    Place& place = places_[id.index];
    if (place.need.is_live) return;
    revive(place.need);
    if (place.parent) pending_.push_back(place.parent);
    const Stmt& stmt = tree_[id];
    mention(stmt.expr);
    mention(stmt.step);
    if (stmt.kind == StmtKind::For) mention(tree_[stmt.other].expr);
  }

  void revive(Need& need) {
    if (std::exchange(need.is_live, true)) return;
    for (StmtId id = need.first_dependent; id; id = places_[id.index].next_dependent) pending_.push_back(id);
  }

  void mention(ExprId id) {
    const Expr& expr = tree_[id];
    if (expr.kind == ExprKind::Variable) revive(variables_[expr.payload]);
    if (expr.kind == ExprKind::Call && !is_called_[expr.payload]) {
      is_called_[expr.payload] = true;
      unsurveyed_.push_back(expr.function());
    }
    for (const ExprId operand : tree_.operands(id)) mention(operand);
  }

  void sweep(StmtId block) {
    for (StmtId* link = &tree_[block].body; *link;) {
      Stmt& stmt = tree_[*link];
      if (!places_[link->index].need.is_live) {
        *link = stmt.next;
        continue;
      }
      if (stmt.body) sweep(stmt.kind == StmtKind::Block ? *link : stmt.body);
      if (stmt.kind == StmtKind::If && stmt.other) sweep(stmt.other);
      link = &stmt.next;
    }
  }

  void sweep_globals() {
    // An initialiser mentions only earlier globals.
    for (size_t at = shader_.globals.size(); at-- > 0;) {
      Variable& global = tree_[shader_.globals[at]];
      if (variables_[shader_.globals[at].index].is_live) {
        mention(global.initializer);
      } else if (!global.is_builtin() && global.storage != Storage::Output) {
        global.is_used = false;
      }
    }
    std::erase_if(shader_.globals,
                  [this](VariableId id) { return !variables_[id.index].is_live && !tree_[id].is_interface(); });
  }

  Shader& shader_;
  Tree& tree_;
  const Usage usage_;
  const bool has_budget_;
  Need never_;
  std::vector<Need> variables_ = std::vector<Need>(tree_.variables.size());
  std::vector<Place> places_ = std::vector<Place>(tree_.stmts.size());
  std::vector<bool> is_called_ = std::vector<bool>(tree_.functions.size());
  std::vector<FunctionId> unsurveyed_;
  std::vector<StmtId> pending_;
};

}  // namespace

void remove_dead_code(Shader& shader, const TranslateOptions& options) { DeadCodeRemover(shader, options).run(); }

}  // namespace glvet
