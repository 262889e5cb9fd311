// A `for` or `while` with no way out, whose test is missing, `true`, or a variable that stays true. Like browsers, this
// takes no `discard` for a way out and leaves `do` alone.
#include "rules/rules.h"

namespace glvet {
namespace {

bool is_always_true(Context& context, ExprId test) {
  const Tree& tree = context.tree;
  const Expr& expr = tree[test];
  if (expr.type != kBool) return !test;
  if (expr.is_constant) return context.browser_scalar(test).as_bool();
  return expr.kind == ExprKind::Variable && tree[expr.variable()].starts_true && !tree[expr.variable()].is_written;
}

}  // namespace

void check_endless_loops(Context& context) {
  // In ES 1.00 such a loop breaks Appendix A already.
  if (context.has(Trait::AppendixA) || !context.is_webgl()) return;
  for (const Facts::Loop& loop : context.facts.loops) {
    if (loop.kind != StmtKind::DoWhile && !loop.has_exit && is_always_true(context, loop.test)) {
      context.report(Diag::EndlessLoop, loop.where);
    }
  }
}

}  // namespace glvet
