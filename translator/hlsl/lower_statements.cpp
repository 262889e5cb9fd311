#include "hlsl/lowering.h"
#include "passes/around_main.h"
#include "passes/growth.h"

namespace glvet::hlsl {
namespace {

bool is_single(StmtList statements) { return statements.first == statements.last; }

}  // namespace

void Lowering::run() {
  defer_initializers();
  facts_.assign(tree_.functions.size(), {});
  for (const FunctionId id : shader_.functions) function(id);
}

// There is nowhere to put a statement outside a function, so whatever is more than a list of constants waits for
// `main`.
void Lowering::defer_initializers() {
  StmtList deferred{};
  for (const VariableId id : shader_.globals) {
    Variable& global = tree_[id];
    if (!global.initializer || is_static(global.initializer)) continue;
    global.storage = Storage::Global;
    tree_.append(deferred, build_.statement(build_.assign(build_.variable(id), std::exchange(global.initializer, {}))));
  }
  run_before_main(shader_, deferred);
}

bool Lowering::is_static(ExprId id) const {
  const Expr& expr = tree_[id];
  if (expr.kind == ExprKind::Variable) return tree_[expr.variable()].storage == Storage::Const;
  if (expr.kind != ExprKind::Construct || !tree_[expr.type].is_aggregate()) return expr.kind == ExprKind::Constant;
  for (const ExprId operand : tree_.operands(id)) {
    if (!is_static(operand)) return false;
  }
  return true;
}

void Lowering::function(FunctionId id) {
  current_ = {};
  for (const VariableId parameter : tree_.parameters(id)) current_.copies_out |= tree_[parameter].is_copied_out();
  block(tree_[id].body);
  facts_[id.index] = current_;
}

void Lowering::block(StmtId id) {
  const StmtList lowered = captured([&] {
    for (StmtId child = tree_[id].body; child;) statement(std::exchange(child, tree_[child].next));
  });
  tree_[id].body = lowered.first;
}

void Lowering::statement(StmtId id) {
  if (is_overgrown(tree_)) return;
  Stmt& stmt = tree_[id];
  if (stmt.is_loop()) return loop(id);
  if (stmt.expr) settle_effects(stmt.expr);
  switch (stmt.kind) {
    case StmtKind::Expression: return effect(stmt.expr);
    case StmtKind::Switch: return switch_statement(id);
    case StmtKind::Continue: return continue_statement(id);
    case StmtKind::Block: block(id); break;
    case StmtKind::Declare:
      if (stmt.expr) initializer(stmt.expr);
      break;
    case StmtKind::If:
      value(stmt.expr);
      block(stmt.body);
      if (stmt.other) block(stmt.other);
      break;
    case StmtKind::Return:
      if (stmt.expr) value(stmt.expr);
      break;
    case StmtKind::Discard: current_.writes_globals = true; break;
    default: break;
  }
  emit(id);
}

// A test or a step that needs statements moves to the top of the body, where `continue` still reaches it.
void Lowering::loop(StmtId id) {
  Stmt& stmt = tree_[id];
  if (stmt.other) {
    const StmtList start = captured([&] { statement(stmt.other); });
    stmt.other = start.first;
    if (!is_single(start) || (start.first && !tree_[start.first].expr) || tree_[start.first].body) {
      emit(start);
      stmt.other = {};
    }
  }

  VariableId* const outer_flag = std::exchange(continue_flag_, nullptr);
  ++loop_depth_;
  StmtList test = captured([&] {
    if (!stmt.expr) return;
    settle_effects(stmt.expr);
    value(stmt.expr);
  });
  const StmtList step = captured([&] {
    if (!stmt.step) return;
    settle_effects(stmt.step);
    effect(stmt.step);
  });
  block(stmt.body);
  --loop_depth_;
  continue_flag_ = outer_flag;

  const bool step_fits = !step.first || (is_single(step) && tree_[step.first].kind == StmtKind::Expression);
  stmt.step = step_fits ? tree_[step.first].expr : ExprId{};
  if (test.first || !step_fits) {
    if (stmt.expr) test = exit_unless(test, std::exchange(stmt.expr, {}));
    build_.prepend(stmt.body, stmt.kind == StmtKind::DoWhile ? skip_first_time(test) : test);
    if (!step_fits) build_.prepend(stmt.body, skip_first_time(step));
    stmt.kind = StmtKind::For;
  }
  emit(id);
}

StmtList Lowering::exit_unless(StmtList statements, ExprId condition) {
  const StmtId leave = build_.block({build_.jump(StmtKind::Break)});
  tree_.append(statements, build_.if_then(build_.unary(Op::Not, condition), leave));
  return statements;
}

StmtList Lowering::skip_first_time(StmtList statements) {
  const VariableId again = temporary(kBool);
  emit(build_.declare(again, build_.constant(false)));
  return build_.list({build_.if_then(build_.variable(again), build_.block(statements)),
                      build_.statement(build_.assign(build_.variable(again), build_.constant(true)))});
}

void Lowering::emit(StmtList statements) {
  if (!statements.first) return;
  (out_.last ? tree_[out_.last].next : out_.first) = statements.first;
  out_.last = statements.last;
}

// Read-only, since it keeps its value for as long as an expression refers to it.
VariableId Lowering::temporary(TypeId type) {
  const VariableId id = build_.temporary(type, Precision::High);
  tree_[id].is_read_only = true;
  return id;
}

}  // namespace glvet::hlsl
