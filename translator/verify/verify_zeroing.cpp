// Finds, for each variable without an initialiser, the statements that set all of it before anything can read it.
#include <vector>

#include "passes/ranges.h"
#include "passes/zero.h"
#include "verify/verify_zeroing.h"
#include "walk.h"

namespace glvet {
namespace {

// One step from a variable towards a part of it.
struct Step {
  ExprKind by;  // Field, Constant for a constant index, or Variable for a loop's counter
  uint32_t which;
};

class ZeroingVerifier {
 public:
  ZeroingVerifier(const Shader& shader, Faults& faults) : shader_(shader), tree_(shader.tree), faults_(faults) {}

  void verify_functions() {
    for (const FunctionId id : shader_.functions) {
      const Function& function = tree_[id];
      faults_.enter(id);
      read_prologue(id, false);
      for (const VariableId parameter : tree_.parameters(id)) {
        if (tree_[parameter].storage == Storage::OutParam) expect_set(parameter, "an out parameter is not set");
      }
      for_each_stmt(tree_, function.body, [this](StmtId stmt) { verify_locals(stmt); });
      faults_.expect(function.result == kVoid || ends_in_return(tree_, function.body), "the result is not set");
    }
    read_prologue(shader_.functions.back(), true);
    faults_.enter({});
    for (const VariableId id : shader_.globals) {
      const Variable& global = tree_[id];
      if (global.storage == Storage::Global && global.is_used && !global.initializer)
        expect_set(id, "a global is not set");
    }
  }

  void verify_outputs() {
    read_prologue(shader_.functions.back(), true);
    faults_.enter({});
    for (const VariableId id : shader_.globals) {
      if (tree_[id].storage == Storage::Output) expect_set(id, "an output is not set");
    }
    for (const VariableId id : shader_.builtins) {
      if (tree_[id].storage == Storage::Output) expect_set(id, "an output is not set");
    }
    const bool has_position = is_set_[shader_.builtin(BuiltinVariable::Position).index];
    faults_.expect(shader_.stage != Stage::Vertex || has_position, "gl_Position is not set");
  }

 private:
  void expect_set(VariableId id, std::string_view fault) { faults_.expect(is_set_[id.index], fault, tree_[id].name); }

  void verify_locals(StmtId id) {
    const Stmt& stmt = tree_[id];
    if (stmt.kind == StmtKind::Declare && !stmt.expr) {
      StmtId next = stmt.next;
      faults_.expect(take_variable(next) == stmt.variable(), "a local is not set", tree_[stmt.variable()].name);
    }
    if (stmt.kind != StmtKind::Switch) return;
    VariableId declared{};
    for (const StmtId child : tree_.statements(stmt.body)) {
      if (tree_[child].kind == StmtKind::Declare) declared = tree_[child].variable();
      if (tree_[child].kind != StmtKind::Case) continue;
      faults_.expect(!declared, "a switch can jump over a declaration", tree_[declared].name);
      declared = {};
    }
  }

  // Notes the globals, or the others, that a function sets before it does anything else.
  void read_prologue(FunctionId function, bool globals) {
    StmtId at = tree_[tree_[function].body].body;
    while (const VariableId variable = take_variable(at)) {
      if (tree_[variable].is_global == globals) is_set_[variable.index] = true;
    }
  }

  // The variable that the statements from `at` on set, moving `at` past them; or none.
  VariableId take_variable(StmtId& at) {
    StmtId first = at;
    while (tree_[first].kind == StmtKind::For) first = tree_[tree_[first].body].body;
    ExprId whole = target_of(first);
    root_ = tree_.root_variable(whole);
    if (!root_) return {};
    while (tree_[whole].first) whole = tree_[whole].first;
    root_indices_ = usable_indices(shader_, whole);
    return take(at, tree_[root_].type) ? root_ : VariableId{};
  }

  // What a statement sets without reading anything; or none.
  ExprId target_of(StmtId id) const {
    if (tree_[id].kind != StmtKind::Expression) return {};
    const Expr& expr = tree_[tree_[id].expr];
    const Expr& second = tree_[tree_[expr.first].next];
    if (expr.kind == ExprKind::Assign) return expr.op == Op::None && second.is_constant ? expr.first : ExprId{};
    if (expr.kind != ExprKind::Call) return {};
    // The helper is verified like any other function.
    const Function& callee = tree_[expr.function()];
    const Variable& parameter = tree_[callee.first_parameter];
    return !callee.name && parameter.storage == Storage::OutParam && !parameter.next ? expr.first : ExprId{};
  }

  // Whether the statements from `at` on set the part that `path_` leads to.
  bool take(StmtId& at, TypeId type) {
    if (is_part(target_of(at), path_.size())) {
      at = tree_[at].next;
      return true;
    }
    const Type& whole = tree_[type];
    if (whole.is_struct()) {
      for (uint32_t field = 0; field < tree_[whole.structure].field_count; ++field) {
        if (!take_below(at, {ExprKind::Field, field}, tree_.types.field_of(type, field).type)) return false;
      }
      return true;
    }
    return whole.is_array() && take_array(at, whole.element, path_.empty() ? root_indices_ : whole.length);
  }

  bool take_array(StmtId& at, TypeId element, uint32_t length) {
    if (const Stmt& loop = tree_[at]; counts_to(loop, length)) {
      StmtId body = tree_[loop.body].body;
      if (take_below(body, {ExprKind::Variable, tree_[loop.other].payload}, element) && !body) {
        at = loop.next;
        return true;
      }
    }
    for (uint32_t index = 0; index < length; ++index) {
      if (!take_below(at, {ExprKind::Constant, index}, element)) return false;
    }
    return true;
  }

  bool take_below(StmtId& at, Step step, TypeId type) {
    path_.push_back(step);
    const bool is_taken = take(at, type);
    path_.pop_back();
    return is_taken;
  }

  // Whether the first `steps` of `path_` lead to `id`.
  bool is_part(ExprId id, size_t steps) const {
    const Expr& expr = tree_[id];
    if (steps == 0) return expr.kind == ExprKind::Variable && expr.variable() == root_;
    const Step step = path_[steps - 1];
    const bool matches = step.by == ExprKind::Field
                             ? expr.kind == ExprKind::Field && expr.payload == step.which
                             : expr.kind == ExprKind::Index && is_leaf(tree_[expr.first].next, step);
    return matches && is_part(expr.first, steps - 1);
  }

  bool is_leaf(ExprId id, Step leaf) const {
    if (!id || tree_[id].kind != leaf.by) return false;
    return (leaf.by == ExprKind::Constant ? tree_.scalar_of(id).bits : tree_[id].payload) == leaf.which;
  }

  // `for (int i = 0; i < length; ++i)`, perhaps with `&& true`.
  bool counts_to(const Stmt& loop, uint32_t length) const {
    const Stmt& start = tree_[loop.other];
    if (loop.kind != StmtKind::For || start.kind != StmtKind::Declare) return false;
    const Step counter{ExprKind::Variable, start.payload};
    ExprId test = loop.expr;
    if (tree_[test].op == Op::And && is_leaf(tree_.operand(test, 1), {ExprKind::Constant, 1})) test = tree_[test].first;
    return is_leaf(start.expr, {ExprKind::Constant, 0}) && tree_[test].op == Op::Less &&
           is_leaf(tree_[test].first, counter) && is_leaf(tree_.operand(test, 1), {ExprKind::Constant, length}) &&
           tree_[loop.step].op == Op::PreIncrement && is_leaf(tree_[loop.step].first, counter) &&
           capacity(shader_.version, Base::Int, tree_[start.variable()].precision).has(length);
  }

  const Shader& shader_;
  const Tree& tree_;
  Faults& faults_;
  std::vector<bool> is_set_ = std::vector<bool>(tree_.variables.size());
  VariableId root_{};
  uint32_t root_indices_ = 0;
  std::vector<Step> path_;
};

}  // namespace

void verify_zeroing(const Shader& shader, Switches promised, Faults& faults) {
  if (promised.has(Switch::ZeroVariables)) ZeroingVerifier(shader, faults).verify_functions();
  if (promised.has(Switch::ZeroOutputs)) ZeroingVerifier(shader, faults).verify_outputs();
}

}  // namespace glvet
