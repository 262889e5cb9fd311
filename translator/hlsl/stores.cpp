// Rewrites the stores that FXC or DXC gets wrong. Needs the step `effects`.
//   before:  s.list[i] = x;                                      v[i] = x;
//   after:   T t[3] = s.list;  t[i] = x;  s.list = t;            vec2 t = v;  if (i == 0) t[0] = x;  ...  v = t;
// Afterwards no store has a dynamic index into a vector, a matrix, or an array that is a field. No compound assignment
// is a product of matrices, or has its target inside a matrix.
#include "hlsl/passes.h"
#include "passes/growth.h"
#include "walk.h"

namespace glvet::hlsl {
namespace {

class StoreSimplifier {
 public:
  explicit StoreSimplifier(Tree& tree) : tree_(tree) {}

  void operator()(StmtId id) {
    const Stmt& stmt = tree_[id];
    if (stmt.step) spell_out(tree_[stmt.step]);
    Expr& assignment = tree_[stmt.expr];
    if (stmt.kind != StmtKind::Expression || assignment.kind != ExprKind::Assign || is_overgrown(tree_)) return;
    if (assignment.op == Op::None && tree_[assignment.first].kind == ExprKind::Variable) return;
    spell_out(assignment);
    if (!awkward_step(assignment.first)) return;
    code_ = {};
    store(tree_.detach(assignment.first), tree_[assignment.first].next);
    tree_.replace(id, tree_[build_.block(code_)]);
  }

 private:
  // `a op= b` becomes `a = a op b`.
  void spell_out(Expr& assignment) {
    if (assignment.op == Op::None) return;
    bool must = is_linear_product(tree_, assignment) || awkward_step(assignment.first);
    for (ExprId step = assignment.first; tree_[step].first; step = tree_[step].first) {
      must |= tree_.type_of(tree_[step].first).is_matrix();
    }
    if (!must) return;
    const ExprId result = build_.binary(assignment.op, build_.clone(assignment.first), tree_[assignment.first].next);
    tree_[assignment.first].next = result;
    assignment.op = Op::None;
  }

  // The last step of `target` that FXC cannot store through, if any.
  ExprId awkward_step(ExprId target) const {
    for (; tree_[target].first; target = tree_[target].first) {
      const Expr& base = tree_[tree_[target].first];
      if (tree_[target].kind != ExprKind::Index || tree_[base.next].kind == ExprKind::Constant) continue;
      if (!tree_[base.type].is_array() || base.kind == ExprKind::Field) return target;
    }
    return {};
  }

  // Copies out the part that holds an awkward step, changes the copy and stores it back.
  void store(ExprId target, ExprId source) {
    const ExprId step = awkward_step(target);
    if (!step) return tree_.append(code_, build_.statement(build_.assign(target, source)));
    const ExprId part = step == target ? tree_[step].first : step;
    const ExprId whole = build_.clone(part);
    const VariableId copy = name(part);
    if (part == step || tree_.type_of(part).is_array()) {
      tree_.append(code_, build_.statement(build_.assign(target, source)));
    } else {
      const VariableId index = name(tree_[part].next);
      const VariableId value = name(source);
      for (uint32_t at = 0; at < tree_.types.index_count(tree_[part].type); ++at) {
        const ExprId matches =
            build_.binary(Op::Equal, build_.variable(index), build_.constant(tree_[index].type, {at}));
        const ExprId set =
            build_.assign(build_.index(build_.variable(copy), build_.constant(at)), build_.variable(value));
        tree_.append(code_, build_.if_then(matches, build_.block({build_.statement(set)})));
      }
    }
    store(whole, build_.variable(copy));
  }

  // Leaves a temporary in the expression's place.
  VariableId name(ExprId id) {
    const VariableId temporary = build_.temporary(tree_[id].type, Precision::High);
    tree_.append(code_, build_.declare(temporary, tree_.detach(id)));
    build_.replace(id, build_.variable(temporary));
    return temporary;
  }

  Tree& tree_;
  Builder build_{tree_};
  StmtList code_{};
};

}  // namespace

void simplify_stores(lower::Lowering& lowering) {
  StoreSimplifier simplifier(lowering.tree);
  for (const FunctionId id : lowering.shader.functions)
    for_each_stmt(lowering.tree, lowering.tree[id].body, simplifier);
}

}  // namespace glvet::hlsl
