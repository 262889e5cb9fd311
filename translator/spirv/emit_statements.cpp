// Statements, as structured blocks. What no branch reaches is left out.
#include <utility>

#include "spirv/emitter.h"

namespace glvet::spirv {
namespace {

// From the specification's table of universal limits.
constexpr uint32_t kMaxBlockNesting = 1023;
constexpr uint32_t kMaxCases = 16383;

}  // namespace

void Emitter::statements(StmtId first) {
  for (StmtId id = first; id && block_ != 0; id = tree_[id].next) statement(tree_[id]);
}

void Emitter::statement(const Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::Block: return statements(stmt.body);
    case StmtKind::Expression: value(stmt.expr); return;
    case StmtKind::Declare:
      if (tree_[stmt.variable()].storage != Storage::Const)
        return define(stmt.variable(), stmt.expr ? value(stmt.expr) : 0);
      slots_[stmt.payload].literal = literal(stmt.expr);
      return;
    case StmtKind::If: return if_statement(stmt);
    case StmtKind::For:
    case StmtKind::While:
    case StmtKind::DoWhile: return loop(stmt);
    case StmtKind::Switch: return switch_statement(stmt);
    case StmtKind::Break: return jump(*break_target_);
    case StmtKind::Continue: return jump(*continue_target_);
    case StmtKind::Discard: return close(spv::OpKill);
    case StmtKind::Return:
      if (!stmt.expr) return close(spv::OpReturn);
      code_.add(spv::OpReturnValue, value(stmt.expr));
      block_ = 0;
      return;
    default: GLVET_UNREACHABLE();
  }
}

void Emitter::if_statement(const Stmt& stmt) {
  Label merge{module_.new_id(), !stmt.other};
  const Word if_true = module_.new_id();
  const Word if_false = stmt.other ? module_.new_id() : merge.id;
  branch(value(stmt.expr), if_true, if_false, merge.id);
  statements(stmt.body);
  jump(merge);
  if (stmt.other) {
    open(if_false);
    statements(stmt.other);
    jump(merge);
  }
  open_merge(merge);
}

// The test has a block of its own, since it may branch, and a loop's header can't.
void Emitter::loop(const Stmt& stmt) {
  statements(stmt.other);
  Label header{module_.new_id()};
  Label next{module_.new_id()};
  Label merge{module_.new_id()};
  const auto leave_unless = [&](ExprId test, Word onward) {
    code_.add(spv::OpBranchConditional, value(test), onward, merge.id);
    merge.is_reached = true;
    block_ = 0;
  };
  jump(header);
  open(header.id);
  code_.add(spv::OpLoopMerge, merge.id, next.id, spv::LoopControlMaskNone);
  nest();
  Label start{module_.new_id()};
  jump(start);
  open(start.id);
  if (stmt.expr && stmt.kind != StmtKind::DoWhile) {
    const Word body = module_.new_id();
    leave_unless(stmt.expr, body);
    open(body);
  }

  Label* const outer_break = std::exchange(break_target_, &merge);
  Label* const outer_continue = std::exchange(continue_target_, &next);
  statements(stmt.body);
  break_target_ = outer_break;
  continue_target_ = outer_continue;

  jump(next);
  open(next.id);
  if (next.is_reached && stmt.step) value(stmt.step);
  if (next.is_reached && stmt.kind == StmtKind::DoWhile) leave_unless(stmt.expr, header.id);
  jump(header);
  open_merge(merge);
}

// A case may fall through to the one that follows it in the instruction, so the cases keep the source's order.
void Emitter::switch_statement(const Stmt& stmt) {
  const Word selector = value(stmt.expr);
  Label merge{module_.new_id()};
  Word fallback = merge.id;
  std::vector<Word> cases;
  std::vector<Word> labels;  // one for each run of cases
  bool follows_case = false;
  for (const StmtId id : tree_.statements(stmt.body)) {
    const Stmt& child = tree_[id];
    if (!std::exchange(follows_case, child.kind == StmtKind::Case) && follows_case) labels.push_back(module_.new_id());
    if (follows_case && child.expr) cases.insert(cases.end(), {tree_.scalar_of(child.expr).bits, labels.back()});
    if (follows_case && !child.expr) fallback = labels.back();
  }
  lowering_.refuse_beyond(cases.size() / 2, kMaxCases, "cases in one switch", stmt.where);
  code_.add(spv::OpSelectionMerge, merge.id, spv::SelectionControlMaskNone);
  code_.add_list(spv::OpSwitch, cases, selector, fallback);
  merge.is_reached = fallback == merge.id;
  block_ = 0;
  nest();

  Label* const outer_break = std::exchange(break_target_, &merge);
  auto next_label = labels.begin();
  follows_case = false;
  for (const StmtId id : tree_.statements(stmt.body)) {
    if (!std::exchange(follows_case, tree_[id].kind == StmtKind::Case) && follows_case) {
      Label label{*next_label++};
      jump(label);
      open(label.id);
    }
    if (!follows_case && block_ != 0) statement(tree_[id]);
  }
  break_target_ = outer_break;
  jump(merge);
  open_merge(merge);
}

void Emitter::open(Word label) {
  code_.add(spv::OpLabel, label);
  block_ = label;
}

// Ends what nest() began.
void Emitter::open_merge(const Label& merge) {
  --nesting_;
  open(merge.id);
  if (!merge.is_reached) close(spv::OpUnreachable);
}

void Emitter::close(spv::Op op) {
  code_.add(op);
  block_ = 0;
}

// Does nothing unless a block is open.
void Emitter::jump(Label& target) {
  if (std::exchange(block_, 0) == 0) return;
  code_.add(spv::OpBranch, target.id);
  target.is_reached = true;
}

// Begins a selection, and opens the side that is not its merge block.
void Emitter::branch(Word condition, Word if_true, Word if_false, Word merge) {
  code_.add(spv::OpSelectionMerge, merge, spv::SelectionControlMaskNone);
  code_.add(spv::OpBranchConditional, condition, if_true, if_false);
  nest();
  open(if_true == merge ? if_false : if_true);
}

void Emitter::nest() {
  if (++nesting_ > kMaxBlockNesting)
    lowering_.refuse_beyond(nesting_, kMaxBlockNesting, "levels of nested branches and loops", {});
}

}  // namespace glvet::spirv
