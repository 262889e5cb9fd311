// Follows each function's flow with the set of places that are certainly set. It takes no shape of the zeroing passes
// for granted, since the lowering rewrites those and adds variables of its own.
#include "verify/verify_reads.h"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "walk.h"

namespace glvet {
namespace {

// A variable's number, and then a field's or an element's for each step into it.
using Path = std::vector<uint32_t>;
using Paths = std::set<Path>;
// With a variable's number, a step that stands for the element that this loop counter picks.
constexpr uint32_t kByCounter = 1U << 31;

class ReadVerifier {
 public:
  ReadVerifier(const Shader& shader, Faults& faults) : shader_(shader), faults_(faults) {}

  void run(bool checks_globals) {
    for (const FunctionId id : shader_.functions) function(id);
    if (!checks_globals) return;
    for (const Path& path : summary_->needs)
      faults_.expect(false, "a global is read before it is set", root_of(path).name);
  }

 private:
  // What a call asks of the globals, and what it gives them.
  struct Summary {
    Paths needs;
    std::optional<Paths> sets;  // none if it never returns
  };

  // What a stretch of code set that was not set before it.
  struct Gain {
    Paths paths;
    bool goes_on;
  };

  const Variable& root_of(const Path& path) const { return tree_[VariableId{path.front()}]; }

  void function(FunctionId id) {
    faults_.enter(function_ = id);
    summary_ = &summaries_[id.index];
    set_.clear();
    added_.clear();
    goes_on_ = true;
    for (const VariableId parameter : tree_.parameters(id)) {
      if (tree_[parameter].storage != Storage::OutParam) add({parameter.index});
    }
    statements(tree_[id].body);
    if (goes_on_ && faults_.expect(tree_[id].result == kVoid, "the result is not set")) leave();
  }

  void leave() {
    const auto expect_set = [&](VariableId id, Storage storage, std::string_view fault) {
      if (tree_[id].storage == storage) faults_.expect(is_set({id.index}), fault, tree_[id].name);
    };
    for (const VariableId id : tree_.parameters(function_))
      expect_set(id, Storage::OutParam, "an out parameter is not set");
    if (function_ == shader_.functions.back()) {
      for (const VariableId id : shader_.globals) expect_set(id, Storage::Output, "an output is not set");
      for (const VariableId id : shader_.builtins) expect_set(id, Storage::Output, "an output is not set");
    }
    std::optional<Paths>& sets = summary_->sets;
    if (!sets) sets = set_;
    std::erase_if(*sets, [&](const Path& path) { return !root_of(path).is_global || !is_set(path); });
  }

  void statements(StmtId first) {
    for (const StmtId id : tree_.chain(first)) {
      if (goes_on_) statement(tree_[id]);
    }
  }

  void statement(const Stmt& stmt) {
    if (stmt.is_loop()) return loop(stmt);
    if (stmt.kind == StmtKind::Declare) return declaration(stmt);
    evaluate(stmt.expr);
    switch (stmt.kind) {
      case StmtKind::Block: return statements(stmt.body);
      case StmtKind::If: return choice(gain_of([&] { statements(stmt.body); }), stmt.other);
      case StmtKind::Switch: return cases(tree_[stmt.body].body);
      case StmtKind::Return: leave(); [[fallthrough]];
      case StmtKind::Break:
      case StmtKind::Continue:
      case StmtKind::Discard:
        goes_on_ = false;
        ++jumps_;
        return;
      default: return;
    }
  }

  // A temporary may copy a place that is unset, on its way to an `out` parameter. It is then unset itself.
  void declaration(const Stmt& stmt) {
    if (!stmt.expr) return;
    if (const Path source = path_of(stmt.expr).path; !source.empty() && !tree_[stmt.variable()].name) {
      const bool is_for_out = tree_[stmt.variable()].is_written && passes_out(stmt.variable(), tree_[stmt.next].expr);
      if (is_for_out) return evaluate_indices(stmt.expr);
    }
    evaluate(stmt.expr);
    add({stmt.payload});
  }

  bool passes_out(VariableId temporary, ExprId call) const {
    if (tree_[call].kind != ExprKind::Call) return false;
    const Variable& parameter = tree_[tree_[tree_[call].function()].first_parameter];
    return parameter.storage == Storage::OutParam && tree_.root_variable(tree_[call].first) == temporary;
  }

  void choice(const Gain& if_true, StmtId other) {
    const Gain if_false = gain_of([&] { statements(other); });
    goes_on_ = if_true.goes_on || if_false.goes_on;
    for (const Path& path : (if_true.goes_on ? if_true : if_false).paths) {
      if (!if_false.goes_on || if_false.paths.contains(path)) add(path);
    }
  }

  // A switch can jump to any label, so no case counts on another.
  void cases(StmtId at) {
    while (at) {
      gain_of([&] {
        for (at = tree_[at].next; at && tree_[at].kind != StmtKind::Case; at = tree_[at].next) {
          if (goes_on_) statement(tree_[at]);
        }
      });
    }
  }

  // A loop may not run at all. One that visits each element of an array and sets it has set the array.
  void loop(const Stmt& stmt) {
    statements(stmt.other);
    evaluate_in_loop(stmt.expr);
    evaluate_in_loop(stmt.step);
    const uint32_t jumps_before = jumps_;
    const uint32_t step = kByCounter | tree_[stmt.other].payload;
    Paths arrays;
    gain_of([&, first = added_.size()] {
      statements(stmt.body);
      const uint32_t count = jumps_ == jumps_before ? iterations_of(stmt) : 0;
      for (size_t at = first; at < added_.size() && count > 0; ++at) {
        const auto found = std::ranges::find(added_[at], step);
        if (found == added_[at].end()) continue;
        Path array(added_[at].begin(), found);
        const Path element(added_[at].begin(), found + 1);
        if (tree_.types.index_count(type_at(array)) <= count && is_set(element)) arrays.insert(std::move(array));
      }
    });
    for (const Path& array : arrays) add(array);
  }

  void evaluate_in_loop(ExprId id) {
    gain_of([&] { evaluate(id); });
  }

  // N, for `for (int i = 0; i < N; i += 1)` on a temporary that the body only indexes with; or 0.
  uint32_t iterations_of(const Stmt& loop) const {
    const Stmt& start = tree_[loop.other];
    if (start.kind != StmtKind::Declare || tree_[start.variable()].name) return 0;
    const auto is_counter = [&](ExprId id) {
      return tree_[id].kind == ExprKind::Variable && tree_[id].payload == start.payload;
    };
    const auto constant = [&](ExprId id) {
      return id && tree_[id].kind == ExprKind::Constant ? tree_.scalar_of(id).as_int() : -1;
    };
    const Expr& step = tree_[loop.step];
    ExprId test = loop.expr;
    if (tree_[test].op == Op::And && constant(tree_.operand(test, 1)) == 1) test = tree_[test].first;
    bool counts = constant(start.expr) == 0 && tree_[test].op == Op::Less && is_counter(tree_[test].first) &&
                  step.op == Op::Add && is_counter(step.first) && constant(tree_[step.first].next) == 1;
    for_each_expr(tree_, loop.body,
                  [&](ExprId id) { counts &= tree_[id].kind != ExprKind::Assign || !is_counter(tree_[id].first); });
    return counts ? std::max(constant(tree_.operand(test, 1)), 0) : 0;
  }

  // Runs `work`, and takes back what it sets.
  template <typename Work>
  Gain gain_of(Work&& work) {
    const size_t first = added_.size();
    work();
    Gain gain{{added_.begin() + static_cast<ptrdiff_t>(first), added_.end()}, std::exchange(goes_on_, true)};
    for (const Path& path : gain.paths) set_.erase(path);
    added_.resize(first);
    return gain;
  }

  void evaluate(ExprId id) {
    if (!id) return;
    const Expr& expr = tree_[id];
    if (Path path = path_of(id).path; !path.empty()) {
      evaluate_indices(id);
      // Only the first counter of a loop stands for an element that this iteration has set.
      path.erase(std::ranges::find_if(path, [](uint32_t step) { return step >= kByCounter; }), path.end());
      // The device may have fewer draw buffers than this array has elements, and the clamps keep to those.
      if (path.size() == 1 && tree_[root_of(path).name] == "gl_FragData") path.push_back(0);
      return read(path);
    }
    if (expr.kind == ExprKind::Assign) {
      evaluate(tree_[expr.first].next);
      expr.op == Op::None ? write(expr.first) : evaluate(expr.first);
    } else if (expr.kind == ExprKind::Call) {
      call(expr);
    } else {
      for (const ExprId operand : tree_.operands(id)) evaluate(operand);
    }
  }

  void evaluate_indices(ExprId place) {
    for (; tree_[place].first; place = tree_[place].first) evaluate(tree_[tree_[place].first].next);
  }

  void call(const Expr& expr) {
    VariableId parameter = tree_[expr.function()].first_parameter;
    std::vector<ExprId> written;
    for (const ExprId argument : tree_.chain(expr.first)) {
      tree_[parameter].storage == Storage::OutParam ? written.push_back(argument) : evaluate(argument);
      parameter = tree_[parameter].next;
    }
    const Summary& callee = summaries_[expr.payload];
    for (const Path& path : callee.needs) read(path);
    for (const Path& path : callee.sets.value_or(Paths{})) add(path);
    for (const ExprId argument : written) write(argument);
    if (!callee.sets) goes_on_ = false;
  }

  void read(const Path& path) {
    const Variable& root = root_of(path);
    const bool is_given = root.storage == Storage::Uniform || root.storage == Storage::Input || root.initializer;
    if (is_given || is_set(path)) return;
    if (faults_.expect(root.is_global, "a local is read before it is set", root.name)) summary_->needs.insert(path);
  }

  void write(ExprId place) {
    evaluate_indices(place);
    if (const auto [path, is_exact] = path_of(place); is_exact) add(path);
  }

  void add(const Path& path) {
    if (set_.insert(path).second) added_.push_back(path);
  }

  struct Found {
    Path path;      // empty if the expression is no place
    bool is_exact;  // if not, the place is some part of the path's
  };

  Found path_of(ExprId id) const {
    const Expr& expr = tree_[id];
    if (expr.kind == ExprKind::Variable) return {{expr.payload}, true};
    if (expr.kind != ExprKind::Field && expr.kind != ExprKind::Index && expr.kind != ExprKind::Swizzle) return {};
    Found found = path_of(expr.first);
    const ExprId index = tree_[expr.first].next;
    found.is_exact &= !tree_.type_of(expr.first).is_vector() && !tree_[index].first;
    if (!found.is_exact) return found;
    const bool is_counted = tree_[index].kind == ExprKind::Variable;
    found.path.push_back(!index       ? expr.payload
                         : is_counted ? kByCounter | tree_[index].payload
                                      : tree_.scalar_of(index).bits);
    return found;
  }

  TypeId type_at(const Path& path) const {
    TypeId type = root_of(path).type;
    for (size_t at = 1; at < path.size(); ++at) {
      type = tree_[type].is_struct() ? tree_.types.field_of(type, path[at]).type : tree_.types.indexed(type);
    }
    return type;
  }

  // Whether the place, something that holds it, or each of its parts is set.
  bool is_set(Path path) const {
    for (auto end = path.begin(); end != path.end();) {
      if (set_.contains(Path(path.begin(), ++end))) return true;
    }
    const TypeId type = type_at(path);
    if (tree_[type].columns == 1) return false;
    const uint32_t count =
        tree_[type].is_struct() ? tree_.types.struct_of(type).field_count : tree_.types.index_count(type);
    for (path.push_back(0); path.back() < count; ++path.back()) {
      if (!is_set(path)) return false;
    }
    return true;
  }

  const Shader& shader_;
  const Tree& tree_ = shader_.tree;
  Faults& faults_;
  std::vector<Summary> summaries_{tree_.functions.size()};
  FunctionId function_{};
  Summary* summary_ = nullptr;
  Paths set_;
  std::vector<Path> added_;  // what `set_` holds, in order
  bool goes_on_ = true;
  uint32_t jumps_ = 0;
};

}  // namespace

void verify_reads(const Shader& shader, bool checks_globals, Faults& faults) {
  ReadVerifier(shader, faults).run(checks_globals);
}

}  // namespace glvet
