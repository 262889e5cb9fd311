// A function with a result, one of whose paths reaches its end. Browsers refuse it only if it has no `return` at all.
#include "portability/portability.h"

namespace glvet {
namespace {

// How control can leave a statement, other than by `return` or `discard`.
struct WaysOut {
  bool by_end = false;
  bool by_break = false;
  bool by_continue = false;
};

WaysOut ways_out_of(const Tree& tree, StmtId id);

WaysOut ways_out_of_block(const Tree& tree, StmtId block) {
  WaysOut all{.by_end = true};
  for (const StmtId id : tree.statements(block)) {
    if (!all.by_end && tree[id].kind != StmtKind::Case) continue;
    const WaysOut one = ways_out_of(tree, id);
    all = {one.by_end, all.by_break || one.by_break, all.by_continue || one.by_continue};
  }
  return all;
}

WaysOut ways_out_of_loop(const Tree& tree, const Stmt& loop) {
  const WaysOut body = ways_out_of_block(tree, loop.body);
  const Expr& test = tree[loop.expr];
  const bool is_endless = !loop.expr || (test.value && tree.scalar_of(loop.expr).as_bool());
  // A loop from one constant to another is taken to run at least once.
  const bool is_counted = loop.other && tree[tree[loop.other].expr].value && test.kind == ExprKind::Binary &&
                          tree[tree.operand(loop.expr, 1)].value;
  const bool can_fail_test = body.by_end || body.by_continue || (loop.kind != StmtKind::DoWhile && !is_counted);
  return {.by_end = body.by_break || (can_fail_test && !is_endless)};
}

WaysOut ways_out_of(const Tree& tree, StmtId id) {
  const Stmt& stmt = tree[id];
  if (stmt.is_loop()) return ways_out_of_loop(tree, stmt);
  switch (stmt.kind) {
    case StmtKind::Return:
    case StmtKind::Discard: return {};
    case StmtKind::Break: return {.by_break = true};
    case StmtKind::Continue: return {.by_continue = true};
    case StmtKind::Block: return ways_out_of_block(tree, id);
    case StmtKind::If: {
      const WaysOut one = ways_out_of_block(tree, stmt.body);
      const WaysOut other = ways_out_of_block(tree, stmt.other);
      return {one.by_end || other.by_end, one.by_break || other.by_break, one.by_continue || other.by_continue};
    }
    case StmtKind::Switch: {
      bool has_default = false;
      for (const StmtId part : tree.statements(stmt.body))
        has_default |= tree[part].kind == StmtKind::Case && !tree[part].expr;
      const WaysOut body = ways_out_of_block(tree, stmt.body);
      return {.by_end = !has_default || body.by_end || body.by_break, .by_continue = body.by_continue};
    }
    default: return {.by_end = true};
  }
}

}  // namespace

void warn_of_missing_return(Context& context, const Function& function) {
  if (function.result != kVoid && ways_out_of_block(context.tree, function.body).by_end) {
    context.report(Diag::PathWithoutReturn, function.where, {function.name, function.result});
  }
}

}  // namespace glvet
