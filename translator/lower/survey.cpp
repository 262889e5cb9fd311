// One walk that tells each step which functions hold work for it.
#include "lower/lookups.h"
#include "lower/lowering.h"
#include "typing.h"

namespace glvet::lower {
namespace {

class Surveyor {
 public:
  Surveyor(Lowering& lowering, Features& features) : lowering_(lowering), features_(features) {}

  void statements(StmtId first) {
    for (const StmtId id : tree_.chain(first)) {
      const Stmt& stmt = tree_[id];
      if (stmt.expr) expression(stmt.expr);
      if (stmt.kind == StmtKind::Declare && !stmt.expr) features_.add(Feature::UnsetLocal);
      if (!stmt.body) continue;
      if (stmt.is_loop()) features_.add(Feature::Loop);
      if (stmt.step) expression(stmt.step);
      statements(stmt.body);
      statements(stmt.other);
    }
  }

 private:
  void expression(ExprId id) {
    const Expr& expr = tree_[id];
    if (expr.kind == ExprKind::Variable) return mention(tree_[expr.variable()]);
    if (expr.first) inner_node(id, expr);
  }

  // Apart from expression(), so that a leaf costs no call.
  [[gnu::noinline]] void inner_node(ExprId id, const Expr& expr) {
    note(Feature::NeedsStatement, ++depth_ == lowering_.conventions.deepest_expression);
    for (const ExprId operand : tree_.chain(expr.first)) expression(operand);
    --depth_;
    switch (expr.kind) {
      case ExprKind::Binary: return operation(expr);
      case ExprKind::BuiltinCall: return builtin_call(info(expr.builtin()));
      case ExprKind::Index: return note(Feature::DynamicIndex, tree_[tree_.operand(id, 1)].kind != ExprKind::Constant);
      case ExprKind::Comma: return features_.add(Feature::NeedsStatement);
      case ExprKind::Select: return note(Feature::NeedsStatement, tree_[expr.type].columns != 1);
      case ExprKind::Construct:
        if (tree_[expr.type].is_aggregate()) return features_.add(Feature::NeedsStatement);
        return note(Feature::IrregularConstructor, !is_regular_constructor(tree_, expr));
      default: return;
    }
  }

  void mention(Variable& variable) {
    variable.is_used = true;
    if (variable.storage < Storage::InParam) return;
    note(Feature::UniformRead, variable.storage == Storage::Uniform);
    note(Feature::Sampler, tree_[variable.type].has_sampler);
  }

  void operation(const Expr& expr) {
    if (expr.op < Op::Divide) return;
    note(Feature::IntegerDivision, is_integer_division(tree_, expr));
    note(Feature::Shift, is_shift(expr.op));
    note(Feature::ShortCircuit, is_short_circuit(expr.op));
    note(Feature::WideEquality, is_wide_equality(tree_, expr));
  }

  void builtin_call(const BuiltinOverload& overload) {
    note(Feature::ExpandedBuiltin, needs_expansion(lowering_.conventions, overload));
    note(Feature::TexelFetch, overload.function == BuiltinFunction::TexelFetch);
    note(Feature::Gradient, !overload.folds && takes_gradient(overload));
  }

  void note(Feature feature, bool is_present) {
    if (is_present) features_.add(feature);
  }

  Lowering& lowering_;
  Tree& tree_ = lowering_.tree;
  Features& features_;
  uint32_t depth_ = 0;
};

}  // namespace

void survey(Lowering& lowering, FunctionId id) {
  Function& function = lowering.tree[id];
  Surveyor(lowering, function.features).statements(function.body);
}

}  // namespace glvet::lower
