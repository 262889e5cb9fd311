// Puts a function's body ahead of the statement that calls it, if that is its only call or the body is tiny.
//   before:  color = 2.0 * shade(n, glow);                        float shade(vec3 v, out float g)
//   after:   vec3 v = n;  float g;  ...  float t = ...;  glow = g;  color = 2.0 * t;
// Parameters and the result become variables of their own precision; a sampler is replaced by its argument. A call
// stays if it may go unevaluated, is in a loop's header, or can't trade places with what its statement does before it.
// Needs simplify_branches.
#include <algorithm>
#include <vector>

#include "optimizer/body_copier.h"
#include "optimizer/steps.h"
#include "optimizer/tail_returns.h"
#include "optimizer/usage.h"

namespace glvet {
namespace {

// Sizes are in nodes.
constexpr uint32_t kMaxSizeCalledOnce = 2000;
constexpr uint32_t kMaxSizeCalledOften = 8;
constexpr uint32_t kMaxCopiedSize = 100'000;
constexpr uint32_t kMaxReturns = 8;
// Inlining nests no statement deeper than this.
constexpr uint32_t kMaxDepth = 16;

struct Measure {
  uint32_t size = 0;
  uint32_t depth = 0;
  uint32_t returns = 0;
};

void measure(const Tree& tree, ExprId id, Measure& total) {
  ++total.size;
  for (const ExprId operand : tree.operands(id)) measure(tree, operand, total);
}

void measure(const Tree& tree, StmtId id, uint32_t depth, Measure& total) {
  const Stmt& stmt = tree[id];
  total.depth = std::max(total.depth, depth);
  if (stmt.kind == StmtKind::Return) ++total.returns;
  // Each copy of a local needs room of its own.
  total.size += stmt.kind == StmtKind::Declare ? 1 + tree[tree[stmt.variable()].type].components / 16 : 1;
  if (stmt.expr) measure(tree, stmt.expr, total);
  if (stmt.step) measure(tree, stmt.step, total);
  if (stmt.other) measure(tree, stmt.other, depth, total);
  for (const StmtId child : tree.chain(stmt.body)) {
    measure(tree, child, stmt.kind == StmtKind::Block ? depth + 1 : depth, total);
  }
}

// Whether an l-value or a sampler names the same thing however late it is evaluated, and is short.
bool is_fixed_path(const Tree& tree, ExprId id) {
  for (uint32_t steps = 0; tree[id].kind != ExprKind::Variable; id = tree[id].first) {
    const Expr& step = tree[id];
    const bool is_fixed = step.kind == ExprKind::Field || step.kind == ExprKind::Swizzle ||
                          (step.kind == ExprKind::Index && tree[tree[step.first].next].kind == ExprKind::Constant);
    if (!is_fixed || ++steps > 4) return false;
  }
  return true;
}

class Inliner {
 public:
  Inliner(Shader& shader, const TranslateOptions& options) : tree_(shader.tree), usage_(shader, options) {}

  // Inlines into a function whose callees have been visited, and notes whether it can be inlined itself.
  void visit_function(FunctionId id) {
    caller_ = &tree_[id];
    visit_block(caller_->body, 0);
    const uint32_t calls = usage_[id].calls;
    Measure body;
    measure(tree_, caller_->body, 0, body);
    // Each early return may add a level.
    body.depth += body.returns;
    const bool fits = body.size <= (calls == 1 ? kMaxSizeCalledOnce : kMaxSizeCalledOften) &&
                      body.returns <= kMaxReturns && body.depth <= kMaxDepth;
    // ES 1.00 can pass an array, but not assign one.
    if (calls > 0 && fits && !tree_[caller_->result].has_array && move_returns_to_tail(tree_, caller_->body)) {
      candidates_[id.index] = body;
    }
  }

 private:
  // What a statement has done so far.
  struct Done {
    bool reads = false;  // something that an effect could change
    bool writes = false;
  };

  void visit_block(StmtId block, uint32_t depth) {
    for (StmtId* link = &tree_[block].body; *link;) {
      const StmtId id = *link;
      Stmt& stmt = tree_[id];
      if (tree_[stmt.expr].has_effects && !stmt.is_loop()) {
        ahead_ = {};
        done_ = {};
        depth_ = depth;
        whole_ = stmt.kind == StmtKind::Expression ? stmt.expr : ExprId{};
        visit(stmt.expr, true);
        if (ahead_.first) {
          *link = ahead_.first;
          tree_[ahead_.last].next = id;
        }
      }
      if (stmt.body) visit_block(stmt.body, depth + 1);
      if (stmt.kind == StmtKind::If && stmt.other) visit_block(stmt.other, depth + 1);
      link = &stmt.next;
    }
  }

  // Looks for calls to inline, in the order of evaluation.
  void visit(ExprId id, bool is_always_evaluated) {
    const Expr& expr = tree_[id];
    const Done before = done_;
    for (const ExprId operand : tree_.operands(id)) {
      const bool is_target = operand == expr.first && expr.kind == ExprKind::Assign && expr.op == Op::None;
      if (is_target && is_fixed_path(tree_, operand)) continue;
      visit(operand, is_always_evaluated && (operand == expr.first || !is_conditional(expr)));
    }
    done_.writes |= usage_.changes_state(expr);
    // A derivative must stay ahead of a `discard`.
    done_.reads |= expr.kind == ExprKind::Call || expr.kind == ExprKind::BuiltinCall ||
                   (expr.kind == ExprKind::Variable && usage_[expr.variable()].writes > 0);
    const bool can_go_first = !before.writes && !(before.reads && done_.writes);
    if (expr.kind == ExprKind::Call && is_always_evaluated && can_go_first && can_inline(id)) {
      expand(id);
      done_ = before;
    }
  }

  bool can_inline(ExprId id) const {
    const Expr& call = tree_[id];
    const Measure& body = candidates_[call.payload];
    if (body.size == 0 || body.size > budget_ || depth_ + body.depth > kMaxDepth) return false;
    if (call.type == kVoid && id != whole_) return false;
    ExprId argument = call.first;
    for (const VariableId parameter : tree_.parameters(call.function())) {
      if (!can_pass(argument, parameter)) return false;
      argument = tree_[argument].next;
    }
    return true;
  }

  bool can_pass(ExprId argument, VariableId parameter) const {
    const Type& type = tree_.type_of(argument);
    if (!type.has_sampler)
      return !type.has_array && (!tree_[parameter].is_copied_out() || is_fixed_path(tree_, argument));
    // A struct's other fields can be written.
    return is_fixed_path(tree_, argument) && !tree_[parameter].is_copied_out() && usage_[parameter].writes == 0 &&
           usage_[tree_.root_variable(argument)].writes == 0 && tree_[argument].precision == tree_[parameter].precision;
  }

  void expand(ExprId call) {
    const FunctionId callee = tree_[call].function();
    budget_ -= candidates_[callee.index].size;
    caller_->features.add(tree_[callee].features);
    caller_->features.add(Feature::UnsetLocal);
    copier_.expand(call, ahead_);
  }

  Tree& tree_;
  const Usage usage_;
  BodyCopier copier_{tree_};
  // The nodes left for all the copies together, which keeps the time linear.
  uint32_t budget_ = std::min(2 * (tree_.exprs.size() + tree_.stmts.size()), kMaxCopiedSize);
  std::vector<Measure> candidates_ = std::vector<Measure>(tree_.functions.size());
  Function* caller_ = nullptr;

  // The state of the statement in hand.
  StmtList ahead_{};
  Done done_;
  uint32_t depth_ = 0;
  ExprId whole_{};  // its expression, if the value is not used
};

}  // namespace

void inline_functions(Shader& shader, const TranslateOptions& options) {
  if (shader.functions.size() == 1) return;
  Inliner inliner(shader, options);
  for (const FunctionId id : shader.functions) inliner.visit_function(id);
}

}  // namespace glvet
