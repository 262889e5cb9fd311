// Reads of what no path can have set. One that only some paths leave unset is passed over, as the tests that choose a
// path may depend on each other. A vector is followed by component, and anything else as a whole.
#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "portability/portability.h"
#include "typing.h"
#include "walk.h"

namespace glvet {
namespace {

class UnsetReadFinder {
 public:
  explicit UnsetReadFinder(Context& context)
      : context_(context), tree_(context.tree), unset_(tree_.variables.size()), was_reported_(tree_.variables.size()) {}

  void run() {
    FunctionId main{};
    for (FunctionId id{1}; id.index < tree_.functions.size(); ++id.index) {
      if (tree_[id].name == known_name("main") && tree_[id].body) main = id;
    }
    // With no `main`, the file that includes this one may set a global.
    if (main) unset_globals(false);
    for (FunctionId id{1}; id.index < tree_.functions.size(); ++id.index) {
      if (tree_[id].body && id != main) follow_function(id);
    }
    if (!main) return;
    unset_globals(true);
    follow_function(main);
  }

 private:
  using Components = uint8_t;
  static constexpr Components kAll = 15;
  // Nested loops and assignments are read more than once. Past this many steps the search ends.
  static constexpr uint32_t kMostSteps = 1U << 23;

  struct Part {
    VariableId variable;
    Components components;
  };

  void unset_globals(bool written_too) {
    const auto consider = [&](VariableId id) {
      const Variable& variable = tree_[id];
      const bool starts_unset = variable.storage == Storage::Global || variable.storage == Storage::Output;
      if (!starts_unset || variable.initializer || variable.is_written != written_too) return;
      unset_[id.index] = components_of(variable.type);
      if (written_too) globals_that_calls_may_set_.push_back(id);
    };
    for (const VariableId id : context_.shader.globals) consider(id);
    for (const VariableId id : context_.shader.builtins) consider(id);
  }

  void follow_function(FunctionId id) {
    for (const VariableId parameter : tree_.parameters(id)) {
      if (tree_[parameter].storage == Storage::OutParam) unset_[parameter.index] = components_of(tree_[parameter].type);
    }
    changes_.clear();
    follow_block(tree_[id].body);
  }

  Components components_of(TypeId type) const {
    return tree_[type].is_vector() ? static_cast<Components>((1U << tree_[type].rows) - 1) : kAll;
  }

  static bool selects(const Expr& expr) {
    return expr.kind == ExprKind::Index || expr.kind == ExprKind::Field || expr.kind == ExprKind::Swizzle;
  }

  // What a variable with its selections stands for; no variable for any other expression.
  Part part_of(ExprId id) {
    ExprId selection{};
    for (; selects(tree_[id]); id = tree_[id].first, ++steps_) selection = id;
    if (tree_[id].kind != ExprKind::Variable) return {};
    const Expr& first = tree_[selection];
    Part part{tree_[id].variable(), components_of(tree_[id].type)};
    if (!selection || !tree_.type_of(id).is_vector()) return part;
    if (first.kind == ExprKind::Swizzle) {
      part.components = 0;
      for (uint32_t at = 0; at < tree_[first.type].rows; ++at)
        part.components |= static_cast<Components>(1U << first.component(at));
    } else if (tree_[tree_[id].next].value) {
      part.components = static_cast<Components>(1U << tree_.scalar_of(tree_[id].next).bits);
    }
    return part;
  }

  void set(Part part) {
    Components& unset = unset_[part.variable.index];
    if ((unset & part.components) == 0) return;
    changes_.push_back({part.variable, static_cast<Components>(unset & part.components)});
    unset &= static_cast<Components>(~part.components);
  }

  // A value with some components set is often copied or passed whole, and the rest never used.
  void read(ExprId id, bool uses_every_component) {
    const auto [variable, components] = part_of(id);
    const Components unset = unset_[variable.index] & components;
    const bool is_exact = tree_[id].kind != ExprKind::Index || tree_[tree_.operand(id, 1)].value;
    if (unset == 0 || (unset != components && !(uses_every_component && is_exact)) || was_reported_[variable.index])
      return;
    if (steps_ > kMostSteps) return;  // A write may have been passed over.
    was_reported_[variable.index] = true;
    std::string name(tree_[tree_[variable].name]);
    if (unset_[variable.index] != components_of(tree_[variable].type)) {
      name += '.';
      for (uint32_t at = 0; at < 4; ++at) {
        if ((unset >> at & 1) != 0) name += "xyzw"[at];
      }
    }
    while (selects(tree_[id])) id = tree_[id].first;
    context_.report(Diag::UnsetRead, tree_[id].where, {name});
    if (!tree_[variable].is_builtin())
      context_.report(Diag::NoteDeclaredHere, tree_[variable].where, {tree_[variable].name});
  }

  void follow_indices(ExprId id) {
    for (; selects(tree_[id]); id = tree_[id].first) {
      if (tree_[id].kind == ExprKind::Index) follow(tree_.operand(id, 1));
    }
    if (tree_[id].kind != ExprKind::Variable) follow(id);
  }

  // Calls `visit(argument, parameter)`. A built-in's parameters are made up.
  template <typename Visit>
  void for_each_argument(const Expr& call, Visit visit) {
    VariableId parameter = call.kind == ExprKind::Call ? tree_[call.function()].first_parameter : VariableId{};
    uint32_t position = 0;
    for (const ExprId argument : tree_.chain(call.first)) {
      if (call.kind == ExprKind::Call) {
        visit(argument, tree_[std::exchange(parameter, tree_[parameter].next)]);
        continue;
      }
      const BuiltinOverload& overload = info(call.builtin());
      const bool is_out = overload.role == ParameterRole::Out && overload.role_position == position++;
      visit(argument, Variable{.storage = is_out ? Storage::OutParam : Storage::InParam, .is_used = true});
    }
  }

  void set_by_call(const Expr& call) {
    for_each_argument(call, [&](ExprId argument, const Variable& parameter) {
      if (parameter.is_copied_out()) set(part_of(argument));
    });
    if (call.kind != ExprKind::Call) return;
    steps_ += static_cast<uint32_t>(globals_that_calls_may_set_.size());
    for (const VariableId id : globals_that_calls_may_set_) set({id, kAll});
  }

  void follow(ExprId id, bool uses_every_component = false) {
    const Expr& expr = tree_[id];
    if (!id || ++steps_ > kMostSteps) return;
    if (expr.kind == ExprKind::Variable || selects(expr)) {
      follow_indices(id);
      read(id, uses_every_component);
    } else if (expr.kind == ExprKind::Assign || expr.kind == ExprKind::Increment) {
      const Part target = part_of(expr.first);
      follow_indices(expr.first);
      follow(tree_[expr.first].next, tree_[target.variable].is_builtin());
      if (expr.op != Op::None) read(expr.first, false);
      set(target);
    } else if (expr.kind == ExprKind::Call || expr.kind == ExprKind::BuiltinCall) {
      for_each_argument(expr, [&](ExprId argument, const Variable& parameter) {
        const bool is_read = parameter.is_used && !parameter.is_written && !parameter.is_copied_out();
        is_read || !part_of(argument).variable ? follow(argument) : follow_indices(argument);
      });
      set_by_call(expr);
    } else {
      for (const ExprId operand : tree_.chain(expr.first)) follow(operand);
    }
  }

  // The components of `variable` that `id` reads whichever way its tests go.
  Components surely_read(ExprId id, VariableId variable) {
    const Expr& expr = tree_[id];
    if (++steps_ > kMostSteps || expr.has_effects) return 0;
    if (const Part part = part_of(id); part.variable) return part.variable == variable ? part.components : 0;
    Components all = 0;
    for (const ExprId operand : tree_.chain(expr.first)) {
      all |= surely_read(operand, variable);
      if (expr.kind == ExprKind::Select || is_short_circuit(expr.op)) break;
    }
    return all;
  }

  // An earlier turn may have made any of a loop's writes, but `sum = sum + x` can't be what first sets `sum`.
  void set_by_earlier_turns(StmtId loop) {
    for_each_expr(tree_, loop, [&](ExprId id) {
      const Expr& expr = tree_[id];
      if (++steps_ > kMostSteps) return;
      if (expr.kind == ExprKind::Call || expr.kind == ExprKind::BuiltinCall) set_by_call(expr);
      if (expr.kind != ExprKind::Assign || expr.op != Op::None) return;
      Part target = part_of(expr.first);
      target.components &= static_cast<Components>(~surely_read(tree_[expr.first].next, target.variable));
      set(target);
    });
  }

  // Each branch starts from what was set before the `if`. Afterwards, what either has set counts.
  void follow_if(const Stmt& stmt) {
    follow(stmt.expr);
    const size_t before = changes_.size();
    follow_block(stmt.body);
    if (!stmt.other) return;
    const std::vector<Part> by_first(changes_.begin() + static_cast<ptrdiff_t>(before), changes_.end());
    steps_ += static_cast<uint32_t>(by_first.size());
    changes_.resize(before);
    for (const Part part : by_first) unset_[part.variable.index] |= part.components;
    follow_block(stmt.other);
    for (const Part part : by_first) set(part);
  }

  void follow_block(StmtId block) {
    bool is_reached = true;
    for (const StmtId id : tree_.statements(block)) {
      const StmtKind kind = tree_[id].kind;
      if (is_reached || kind == StmtKind::Case) follow_statement(id);
      is_reached = kind == StmtKind::Case || (is_reached && (kind < StmtKind::Break || kind > StmtKind::Discard));
    }
  }

  void follow_statement(StmtId id) {
    const Stmt& stmt = tree_[id];
    if (++steps_ > kMostSteps) return;
    if (stmt.kind == StmtKind::If) return follow_if(stmt);
    if (stmt.kind == StmtKind::For && stmt.other) follow_statement(stmt.other);
    if (stmt.is_loop()) set_by_earlier_turns(id);
    if (stmt.kind != StmtKind::DoWhile) follow(stmt.expr);
    if (stmt.body) follow_block(stmt.kind == StmtKind::Block ? id : stmt.body);
    follow(stmt.kind == StmtKind::DoWhile ? stmt.expr : stmt.step);
    if (stmt.kind == StmtKind::Declare)
      unset_[stmt.payload] = stmt.expr ? 0 : components_of(tree_[stmt.variable()].type);
  }

  Context& context_;
  const Tree& tree_;
  std::vector<Components> unset_;  // by VariableId
  std::vector<bool> was_reported_;
  std::vector<Part> changes_;  // what was newly set, oldest first
  std::vector<VariableId> globals_that_calls_may_set_;
  uint32_t steps_ = 0;
};

}  // namespace

void warn_of_unset_reads(Context& context) { UnsetReadFinder(context).run(); }

}  // namespace glvet
