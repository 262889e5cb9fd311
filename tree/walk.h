// Walks over a checked tree, whose height is bounded. Children come before their parent, so a visitor may replace or
// wrap the node that it is given and will not meet its own work.
#pragma once

#include "tree.h"

namespace glvet {

template <typename Visit>
void for_each_expr(const Tree& tree, ExprId root, Visit&& visit) {
  for (const ExprId operand : tree.operands(root)) for_each_expr(tree, operand, visit);
  visit(root);
}

template <typename Visit>
void for_each_stmt(const Tree& tree, StmtId root, Visit&& visit) {
  const Stmt& stmt = tree[root];
  if (stmt.other && stmt.kind == StmtKind::For) for_each_stmt(tree, stmt.other, visit);
  for (const StmtId child : tree.chain(stmt.body)) for_each_stmt(tree, child, visit);
  if (stmt.other && stmt.kind == StmtKind::If) for_each_stmt(tree, stmt.other, visit);
  visit(root);
}

template <typename Visit>
void for_each_expr(const Tree& tree, StmtId root, Visit&& visit) {
  for_each_stmt(tree, root, [&](StmtId id) {
    if (tree[id].expr) for_each_expr(tree, tree[id].expr, visit);
    if (tree[id].step) for_each_expr(tree, tree[id].step, visit);
  });
}

}  // namespace glvet
