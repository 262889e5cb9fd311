#include "lower/switches.h"

#include <utility>

#include "builder.h"
#include "walk.h"

namespace glvet::lower {
namespace {

class ContinueMover {
 public:
  ContinueMover(Tree& tree, uint32_t least_depth) : tree_(tree), least_depth_(least_depth) {}

  // `depth` switches lie between the statement and its loop, and `flag` is the nearest one's.
  void visit(StmtId id, uint32_t depth, VariableId& flag) {
    const Stmt& stmt = tree_[id];
    if (stmt.kind == StmtKind::Continue && depth >= least_depth_) return raise(id, flag);
    if (stmt.kind == StmtKind::Switch) return visit_switch(id, depth, flag);
    for (const StmtId child : tree_.chain(stmt.body)) visit(child, stmt.is_loop() ? 0 : depth, flag);
    if (stmt.kind == StmtKind::If && stmt.other) visit(stmt.other, depth, flag);
  }

 private:
  void raise(StmtId jump, VariableId& flag) {
    if (!flag) flag = build_.temporary(kBool, Precision::None);
    tree_[flag].is_written = true;
    tree_[jump].kind = StmtKind::Break;
    build_.enclose(build_.list({build_.statement(build_.assign(build_.variable(flag), build_.constant(true)))}), jump);
  }

  void visit_switch(StmtId id, uint32_t depth, VariableId& outer_flag) {
    VariableId flag{};
    visit(tree_[id].body, depth + 1, flag);
    if (!flag) return;
    const StmtId resume = build_.if_then(build_.variable(flag), build_.block({build_.jump(StmtKind::Continue)}));
    visit(resume, depth, outer_flag);
    build_.enclose(build_.list({build_.declare(flag, build_.constant(false))}), id);
    build_.append(id, build_.list({resume}));
  }

  Tree& tree_;
  Builder build_{tree_};
  uint32_t least_depth_;
};

bool is_jump(const Stmt& stmt) {
  return stmt.kind == StmtKind::Break || stmt.kind == StmtKind::Continue || stmt.kind == StmtKind::Return;
}

bool never_ends(const Tree& tree, StmtId id) {
  while (tree[id].kind == StmtKind::Block && tree[id].body) {
    for (id = tree[id].body; tree[id].next;) id = tree[id].next;
  }
  return is_jump(tree[id]);
}

class CaseGatherer {
 public:
  CaseGatherer(Tree& tree, StmtId id) : tree_(tree), id_(id), next_(tree[tree[id].body].body) {}

  void run() {
    while (next_) gather_run();
    Stmt& stmt = tree_[id_];
    if (!has_default_) {
      tree_.append(cases_, tree_.add(Stmt{.kind = StmtKind::Case}));
      tree_.append(cases_, build_.block({build_.jump(StmtKind::Break)}));
    }
    tree_[stmt.body].body = cases_.first;
    if (!has_value_) {
      const Stmt label{.kind = StmtKind::Case, .expr = build_.constant(tree_[stmt.expr].type, Scalar{})};
      build_.prepend(stmt.body, build_.list({tree_.add(label)}));
    }
    if (saved_selector_) build_.enclose(build_.list({saved_selector_}), id_);
  }

 private:
  StmtId take() { return std::exchange(next_, tree_[next_].next); }

  // A copy of the selector, which is first put into a temporary if it is more than a name.
  ExprId selector() {
    const ExprId id = tree_[id_].expr;
    if (tree_[id].first || tree_[id].has_effects) {
      const VariableId temporary = build_.temporary(tree_[id].type, tree_[id].precision);
      saved_selector_ = build_.declare(temporary, tree_.detach(id));
      build_.replace(id, build_.variable(temporary));
    }
    return build_.clone(id);
  }

  // A run has a part for each group of labels, and all parts but the last fall through.
  void gather_run() {
    std::vector<std::pair<ExprId, int32_t>> entries;
    int32_t default_part = 0;
    VariableId entry{};
    StmtList body{};
    for (int32_t part = 0;; ++part) {
      while (tree_[next_].kind == StmtKind::Case) {
        const ExprId label = tree_[next_].expr;
        (label ? has_value_ : has_default_) = true;
        if (label) entries.emplace_back(label, part);
        if (!label) default_part = part;
        tree_.append(cases_, take());
      }
      StmtList code{};
      while (next_ && tree_[next_].kind != StmtKind::Case) tree_.append(code, take());
      if (!next_ || never_ends(tree_, code.last)) {
        if (!is_jump(tree_[code.last])) tree_.append(code, build_.jump(StmtKind::Break));
        (body.last ? tree_[body.last].next : body.first) = code.first;
        break;
      }
      if (!entry) entry = build_.temporary(kInt, Precision::High);
      const ExprId has_entered = build_.binary(Op::LessEqual, build_.variable(entry), build_.constant(part));
      tree_.append(body, build_.if_then(has_entered, build_.block(code)));
    }
    const StmtId run = build_.block(body);
    if (entry) build_.prepend(run, choose_part(entry, entries, default_part));
    tree_.append(cases_, run);
  }

  StmtList choose_part(VariableId entry, std::span<const std::pair<ExprId, int32_t>> entries, int32_t default_part) {
    tree_[entry].is_written = true;
    StmtList code = build_.list({build_.declare(entry, build_.constant(default_part))});
    for (const auto& [label, part] : entries) {
      if (part == default_part) continue;
      const StmtId choose = build_.statement(build_.assign(build_.variable(entry), build_.constant(part)));
      const ExprId matches = build_.binary(Op::Equal, selector(), build_.clone(label));
      tree_.append(code, build_.if_then(matches, build_.block({choose})));
    }
    return code;
  }

  Tree& tree_;
  Builder build_{tree_};
  StmtId id_;
  StmtId next_;
  StmtList cases_{};
  StmtId saved_selector_{};
  bool has_default_ = false;
  bool has_value_ = false;
};

}  // namespace

void move_continues_out_of_switches(Shader& shader, uint32_t least_depth) {
  for (const FunctionId id : shader.functions) {
    const Function& function = shader.tree[id];
    if (!function.features.has(Feature::Switch) || !function.features.has(Feature::Loop)) continue;
    VariableId no_flag{};
    ContinueMover(shader.tree, least_depth).visit(function.body, 0, no_flag);
  }
}

void end_fall_through(Shader& shader) {
  Tree& tree = shader.tree;
  for (const FunctionId function : shader.functions) {
    if (!tree[function].features.has(Feature::Switch)) continue;
    for_each_stmt(tree, tree[function].body, [&](StmtId id) {
      if (tree[id].kind == StmtKind::Switch) CaseGatherer(tree, id).run();
    });
  }
}

}  // namespace glvet::lower
