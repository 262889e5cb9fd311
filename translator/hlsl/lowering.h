// Moves side effects into statements, in GLSL's order, and rewrites what Shader Model 5 has no form for.
//   before:  ok = n > 0 && bump(n);
//   after:   bool t0 = n > 0;  if (t0) { int t1 = n;  bool t2 = bump(t1);  n = t1;  t0 = t2; }  ok = t0;
// Needs a hardened shader. Afterwards:
// - An assignment is a whole statement or a loop's step. So is a call that writes anything, unless it is a whole
//   initialiser. Every other expression is pure. There is no `++`, `--` or comma.
// - No call stands where GLSL would skip it, and `?:` chooses no struct or array.
// - Each `out` argument is a temporary that already holds the argument's value.
// - No store has a dynamic index into a vector, a matrix, or an array that is a field.
// - A struct's or an array's constructor is an initialiser, or an operand of such a constructor. Any other has one
//   scalar (for a scalar or a vector), one matrix no smaller than itself, or exactly its components.
// - A switch is a list of labels and blocks, each block ending in `break`. It holds no `continue`.
#pragma once

#include <utility>
#include <vector>

#include "builder.h"
#include "shader.h"

namespace glvet::hlsl {

// Of a function together with all that it calls.
struct FunctionFacts {
  bool writes_globals = false;  // `discard` counts
  bool copies_out = false;      // through its own parameters
  bool has_gradients = false;   // a derivative, or a lookup that takes one
  bool needs_twin = false;      // set by find_divergence()
};

bool takes_gradient(const BuiltinOverload& overload);

// The product of linear algebra, as opposed to one of components.
inline bool is_linear_product(const Tree& tree, const Expr& expr) {
  if (expr.op != Op::Multiply) return false;
  const Type& left = tree.type_of(expr.first);
  const Type& right = tree.type_of(tree[expr.first].next);
  return (left.is_matrix() && !right.is_scalar()) || (right.is_matrix() && !left.is_scalar());
}

class Lowering {
 public:
  // `facts` gets an entry for each FunctionId.
  Lowering(Shader& shader, std::vector<FunctionFacts>& facts) : shader_(shader), facts_(facts) {}
  void run();
  bool has_gradients_in_loops() const { return has_gradients_in_loops_; }

 private:
  // lower_statements.cpp
  void defer_initializers();
  bool is_static(ExprId id) const;
  void function(FunctionId id);
  void block(StmtId id);
  void statement(StmtId id);
  void loop(StmtId id);
  StmtList exit_unless(StmtList statements, ExprId condition);
  StmtList skip_first_time(StmtList statements);

  // lower_switch.cpp
  void switch_statement(StmtId id);
  void hoist_declarations(StmtId body);
  StmtId gather_run(StmtId first, ExprId selector, StmtList& cases);
  void continue_statement(StmtId id);

  // lower_expressions.cpp
  bool settle_effects(ExprId id);
  void effect(ExprId id);
  void value(ExprId id) {
    if (tree_[id].first)
      compound(id);
    else if (tree_[id].kind == ExprKind::Call)
      call(id, true);
  }
  void compound(ExprId id);
  void initializer(ExprId id);
  void operands(ExprId id);
  void short_circuit(ExprId id);
  void select(ExprId id);
  void call(ExprId id, bool wanted);
  bool writes(const Expr& expr) const;
  void pass_arguments(ExprId id, std::vector<std::pair<ExprId, VariableId>>& copies);
  void builtin_call(ExprId id);

  // lower_stores.cpp
  void assignment(ExprId id, bool wanted);
  void store(ExprId target, ExprId source);
  ExprId awkward_step(ExprId target) const;
  void note_write(ExprId target);
  void pin(ExprId id);
  void pin_indices(ExprId id);
  void share(ExprId id);
  VariableId spill(ExprId id);

  // lower_constructors.cpp
  void constructor(ExprId id);
  void diagonal_matrix(ExprId id);
  void resized_matrix(ExprId id);
  void take_components(ExprId id);
  ExprId column_of(ExprId matrix, uint32_t column);
  ExprId prefix_of(ExprId vector, uint32_t size);

  void emit(StmtId id) { tree_.append(out_, id); }
  void emit(StmtList statements);
  void emit_assignment(ExprId target, ExprId source) { emit(build_.statement(build_.assign(target, source))); }
  VariableId temporary(TypeId type);
  void become(ExprId place, ExprId other) { tree_.replace(place, tree_[other]); }

  // The statements that `work` emits, kept apart from those before them.
  template <typename Work>
  StmtList captured(Work&& work) {
    const StmtList outer = std::exchange(out_, {});
    work();
    return std::exchange(out_, outer);
  }

  Shader& shader_;
  Tree& tree_ = shader_.tree;
  Builder build_{tree_};
  std::vector<FunctionFacts>& facts_;
  FunctionFacts current_;
  StmtList out_{};
  uint32_t call_count_ = 0;
  uint32_t loop_depth_ = 0;
  VariableId* continue_flag_ = nullptr;  // while the nearest thing that `break` leaves is a switch
  bool has_gradients_in_loops_ = false;
};

}  // namespace glvet::hlsl
