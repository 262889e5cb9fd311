// HLSL lets no case fall through, so a run of cases that do becomes one. Nothing is repeated.
//   case 0: a(); default: b(); case 1: c(); break;
//   case 0: default: case 1: { int t = 1; if (s == 0) t = 0; if (s == 1) t = 2;
//                              if (t <= 0) { a(); } if (t <= 1) { b(); } c(); break; }
#include "hlsl/lowering.h"

namespace glvet::hlsl {
namespace {

bool never_ends(const Tree& tree, StmtId id) {
  while (tree[id].kind == StmtKind::Block && tree[id].body) {
    for (id = tree[id].body; tree[id].next;) id = tree[id].next;
  }
  const StmtKind kind = tree[id].kind;
  return kind == StmtKind::Break || kind == StmtKind::Continue || kind == StmtKind::Return;
}

}  // namespace

void Lowering::switch_statement(StmtId id) {
  Stmt& stmt = tree_[id];
  value(stmt.expr);
  spill(stmt.expr);
  hoist_declarations(stmt.body);

  bool has_values = false;
  for (const StmtId child : tree_.statements(stmt.body)) {
    has_values |= tree_[child].kind == StmtKind::Case && tree_[child].expr;
  }

  VariableId flag{};
  VariableId* const outer_flag = std::exchange(continue_flag_, &flag);
  StmtList cases{};
  for (StmtId next = tree_[stmt.body].body; next;) next = gather_run(next, stmt.expr, cases);
  continue_flag_ = outer_flag;
  if (!cases.first) return;

  tree_[stmt.body].body = cases.first;
  // FXC fails on a switch with nothing but a default.
  if (!has_values) stmt = {.kind = StmtKind::DoWhile, .expr = build_.constant(false), .body = cases.last};
  if (flag) emit(build_.declare(flag, build_.constant(false)));
  emit(id);
  if (flag) {
    const StmtId resume = build_.block({build_.jump(StmtKind::Continue)});
    statement(build_.if_then(build_.variable(flag), resume));
  }
}

// Later cases can see them.
void Lowering::hoist_declarations(StmtId body) {
  StmtList kept{};
  for (StmtId next = tree_[body].body; next;) {
    const StmtId id = std::exchange(next, tree_[next].next);
    Stmt& stmt = tree_[id];
    if (stmt.kind != StmtKind::Declare) {
      tree_.append(kept, id);
      continue;
    }
    if (stmt.expr) tree_.append(kept, build_.statement(build_.assign(build_.variable(stmt.variable()), stmt.expr)));
    tree_[stmt.variable()].storage = Storage::Local;
    stmt.expr = {};
    emit(id);
  }
  tree_[body].body = kept.first;
}

// Adds the labels and the block of the run that starts at `first` to `cases`. Returns the start of the next.
StmtId Lowering::gather_run(StmtId first, ExprId selector, StmtList& cases) {
  const VariableId entry = temporary(kInt);
  StmtList choices{};
  StmtList body{};
  int32_t part = 0;
  int32_t default_part = 0;
  StmtId next = first;
  for (;; ++part) {
    while (tree_[next].kind == StmtKind::Case) {
      const ExprId label = tree_[next].expr;
      tree_.append(cases, std::exchange(next, tree_[next].next));
      if (!label) {
        default_part = part;
        continue;
      }
      const ExprId matches = build_.binary(Op::Equal, build_.clone(selector), build_.clone(label));
      const StmtId choose = build_.statement(build_.assign(build_.variable(entry), build_.constant(part)));
      tree_.append(choices, build_.if_then(matches, build_.block({choose})));
    }
    StmtList code{};
    while (next && tree_[next].kind != StmtKind::Case) tree_.append(code, std::exchange(next, tree_[next].next));
    if (!next || never_ends(tree_, code.last)) {
      if (tree_[code.last].kind != StmtKind::Break) tree_.append(code, build_.jump(StmtKind::Break));
      while (code.first) tree_.append(body, std::exchange(code.first, tree_[code.first].next));
      break;
    }
    const ExprId entered = build_.binary(Op::LessEqual, build_.variable(entry), build_.constant(part));
    tree_.append(body, build_.if_then(entered, build_.block(code)));
  }

  const StmtId run = build_.block(body);
  block(run);
  if (part > 0) {
    build_.prepend(run, choices);
    build_.prepend(run, build_.list({build_.declare(entry, build_.constant(default_part))}));
  }
  tree_.append(cases, run);
  return next;
}

// FXC takes no `continue` in a switch.
void Lowering::continue_statement(StmtId id) {
  if (continue_flag_ != nullptr) {
    if (!*continue_flag_) *continue_flag_ = temporary(kBool);
    emit_assignment(build_.variable(*continue_flag_), build_.constant(true));
    tree_[id].kind = StmtKind::Break;
  }
  emit(id);
}

}  // namespace glvet::hlsl
