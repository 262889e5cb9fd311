#include "optimizer/tail_returns.h"

#include <utility>

#include "around_main.h"
#include "builder.h"
#include "passes/zero.h"

namespace glvet {
namespace {

// Puts the statements after an `if` into its one branch that can reach them.
bool absorb_rest(Tree& tree, Stmt& branch) {
  Builder build(tree);
  const bool then_returns = ends_in_return(tree, branch.body);
  if (!then_returns && !(branch.other && ends_in_return(tree, branch.other))) return false;
  if (!branch.other) branch.other = build.block(StmtList{});
  build.append(then_returns ? branch.other : branch.body, {.first = std::exchange(branch.next, {}), .last = {}});
  return true;
}

}  // namespace

bool move_returns_to_tail(Tree& tree, StmtId block) {
  for (const StmtId id : tree.statements(block)) {
    Stmt& stmt = tree[id];
    if (stmt.kind == StmtKind::Return) return !stmt.next;
    if (!has_return(tree, id)) continue;
    if (stmt.kind != StmtKind::If || (stmt.next && !absorb_rest(tree, stmt))) return false;
    return move_returns_to_tail(tree, stmt.body) && move_returns_to_tail(tree, stmt.other);
  }
  return true;
}

}  // namespace glvet
