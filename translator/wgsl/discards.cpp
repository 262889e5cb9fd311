// Keeps a discarded pixel from looping for ever. GLSL's `discard` ends the shader; WGSL's runs on, for the derivatives
// of its neighbours. Needs the step `effects`.
//   before:  while (true) { if (c) discard; ... }
//   after:   while (true) { if (discarded) break;  if (c) { discarded = true;  discard; } ... }
// A loop that counts alike in every pixel stays as it is, and so keeps its derivatives.
#include <algorithm>

#include "walk.h"
#include "wgsl/passes.h"
#include "wgsl/writes.h"

namespace glvet::wgsl {
namespace {

class LoopEnder {
 public:
  explicit LoopEnder(lower::Lowering& lowering) : lowering_(lowering) {}

  void run() {
    for (const FunctionId function : lowering_.shader.functions) {
      if (!tree_[function].features.has_any({Feature::Loop, Feature::Discard})) continue;
      for_each_stmt(tree_, tree_[function].body, [this](StmtId id) { note(id); });
    }
    if (loops_.empty() || discards_.empty()) return;
    const VariableId flag = build_.temporary(kBool, Precision::None, Storage::Global);
    tree_[flag].initializer = build_.constant(false);
    tree_[flag].is_used = tree_[flag].is_written = true;
    lowering_.shader.globals.push_back(flag);
    lowering_.translation.names.spell_as(flag, "_hdiscarded");
    for (const StmtId id : discards_) {
      build_.insert_after(id, build_.list({tree_.detach(id)}));
      tree_.replace(id, tree_[build_.statement(build_.assign(build_.variable(flag), build_.constant(true)))]);
    }
    for (const StmtId id : loops_) {
      const StmtId leave = build_.if_then(build_.variable(flag), build_.block({build_.jump(StmtKind::Break)}));
      build_.prepend(tree_[id].body, build_.list({leave}));
    }
  }

 private:
  // A loop comes after its body.
  void note(StmtId id) {
    const Stmt& stmt = tree_[id];
    for_each_written(tree_, stmt.expr, [&](VariableId variable) { is_assigned_[variable.index] = true; });
    if (stmt.kind == StmtKind::Discard) discards_.push_back(id);
    if (stmt.is_loop() && !counts_alike(stmt)) loops_.push_back(id);
    for_each_written(tree_, stmt.step, [&](VariableId variable) { is_assigned_[variable.index] = true; });
  }

  bool counts_alike(const Stmt& loop) const {
    const Stmt& start = tree_[loop.other];
    const Expr& test = tree_[loop.expr];
    const Expr& step = tree_[loop.step];
    if (start.kind != StmtKind::Declare || is_assigned_[start.payload] || !is_comparison(test.op) || !loop.step)
      return false;
    const auto is_counter = [&](ExprId id) {
      return tree_[id].kind == ExprKind::Variable && tree_[id].payload == start.payload;
    };
    const auto is_constant = [&](ExprId id) { return id && tree_[id].kind == ExprKind::Constant; };
    if (!is_counter(test.first) || !is_counter(step.first) || !is_constant(start.expr) ||
        !is_constant(tree_[step.first].next))
      return false;
    const ExprId bound = tree_[test.first].next;
    if (is_constant(bound)) return true;
    // The shader may discard every pixel for a uniform's odd value, so the loop must end whatever that is.
    const bool passes_any_int = tree_[bound].type == kInt && test.op == Op::Less && step.op == Op::Add &&
                                tree_.scalar_of(tree_[step.first].next).bits == 1;
    return passes_any_int && tree_[bound].kind == ExprKind::Variable &&
           tree_[tree_[bound].variable()].storage == Storage::Uniform;
  }

  lower::Lowering& lowering_;
  Tree& tree_ = lowering_.tree;
  Builder build_{tree_};
  std::vector<bool> is_assigned_ = std::vector<bool>(tree_.variables.size());
  std::vector<StmtId> loops_;
  std::vector<StmtId> discards_;
};

}  // namespace

void end_loops_after_discard(lower::Lowering& lowering) {
  const auto discards = [&](FunctionId id) { return lowering.tree[id].features.has(Feature::Discard); };
  if (std::ranges::any_of(lowering.shader.functions, discards)) LoopEnder(lowering).run();
}

}  // namespace glvet::wgsl
