#include "hlsl/divergence.h"

#include <utility>

namespace glvet::hlsl {
namespace {

// A node stands for a variable, a function's result, a point of control or a loop's exit. It varies between pixels if
// any node with an edge to it does.
using Node = uint32_t;
constexpr Node kVarying = 0;

struct Place {
  Node control;  // whether this code runs
  Node branch;   // the same, counting only from the nearest loop
  Node exit;     // of the nearest loop
  Node leave;    // what `break` decides
  Node inside;   // any loop around this code, in this function or a caller
};

class Analysis {
 public:
  explicit Analysis(Shader& shader) : shader_(shader), first_edge_(twin_node(FunctionId{tree_.functions.size()})) {}

  void run(std::vector<FunctionFacts>& facts) {
    for (const FunctionId id : shader_.functions) {
      function_ = id;
      statement(tree_[id].body, {add_node(), add_node(), add_node(), add_node(), twin_node(id)});
    }
    const std::vector<bool> varies = propagate();
    for (const auto& [loop, exit] : loops_) tree_[loop].payload = varies[exit] ? 1 : 0;
    for (const FunctionId id : shader_.functions) {
      facts[id.index].needs_twin = facts[id.index].has_gradients && varies[twin_node(id)];
    }
  }

 private:
  struct Edge {
    Node to;
    uint32_t next;
  };

  // A variable's node is its index.
  Node result_node(FunctionId id) const { return tree_.variables.size() + id.index; }
  Node twin_node(FunctionId id) const { return result_node(id) + tree_.functions.size(); }

  Node add_node() {
    first_edge_.push_back(0);
    return static_cast<Node>(first_edge_.size() - 1);
  }
  void add_edge(Node from, Node to) {
    edges_.push_back({to, std::exchange(first_edge_[from], static_cast<uint32_t>(edges_.size()))});
  }
  Node either(Node first, Node second) {
    const Node node = add_node();
    add_edge(first, node);
    add_edge(second, node);
    return node;
  }

  void read(ExprId id, Node reader, const Place& place) {
    const Expr& expr = tree_[id];
    if (expr.kind == ExprKind::Variable) {
      add_edge(tree_[expr.variable()].storage == Storage::Input ? kVarying : expr.payload, reader);
    }
    if (expr.kind != ExprKind::Call) {
      for (const ExprId operand : tree_.operands(id)) read(operand, reader, place);
      return;
    }
    add_edge(result_node(expr.function()), reader);
    add_edge(place.inside, twin_node(expr.function()));
    VariableId parameter = tree_[expr.function()].first_parameter;
    for (const ExprId argument : tree_.operands(id)) {
      read(argument, parameter.index, place);
      if (tree_[parameter].is_copied_out()) add_edge(parameter.index, tree_[argument].payload);
      parameter = tree_[parameter].next;
    }
  }

  // Returns the node of what is written.
  Node effect(ExprId id, const Place& place) {
    const Expr& expr = tree_[id];
    const Node target = expr.kind == ExprKind::Assign ? tree_.root_variable(expr.first).index : add_node();
    read(id, target, place);
    return target;
  }

  void statement(StmtId id, Place place) {
    const Stmt& stmt = tree_[id];
    switch (stmt.kind) {
      case StmtKind::Expression: return add_edge(place.control, effect(stmt.expr, place));
      case StmtKind::Declare: return read(stmt.expr, stmt.payload, place);
      case StmtKind::Break: return add_edge(place.branch, place.leave);
      case StmtKind::Continue: return add_edge(place.branch, place.exit);
      case StmtKind::Return:
        read(stmt.expr, result_node(function_), place);
        add_edge(place.control, result_node(function_));
        add_edge(place.branch, place.exit);
        ++return_count_;
        return;
      case StmtKind::For:
      case StmtKind::While:
      case StmtKind::DoWhile: return loop(id, place);
      case StmtKind::Switch: place.leave = add_node(); [[fallthrough]];
      case StmtKind::If:
        place.branch = either(place.branch, place.branch);
        read(stmt.expr, place.branch, place);
        place.control = either(place.control, place.branch);
        if (stmt.other) statement(stmt.other, place);
        break;
      default: break;
    }
    for (const StmtId child : tree_.chain(stmt.body)) statement(child, place);
  }

  void loop(StmtId id, const Place& outer) {
    const Stmt& stmt = tree_[id];
    if (stmt.kind == StmtKind::DoWhile && tree_[stmt.expr].kind == ExprKind::Constant &&
        !tree_.scalar_of(stmt.expr).as_bool()) {
      return statement(stmt.body, {outer.control, outer.branch, outer.exit, add_node(), outer.inside});
    }
    const Node exit = add_node();
    const Place place{either(outer.control, exit), add_node(), exit, exit, either(outer.inside, exit)};
    loops_.emplace_back(id, exit);
    if (stmt.other) statement(stmt.other, outer);
    read(stmt.expr, exit, place);
    // Pixels that skip the whole loop don't make its index vary.
    if (stmt.step) add_edge(exit, effect(stmt.step, place));
    const uint32_t returns_before = return_count_;
    statement(stmt.body, place);
    if (return_count_ != returns_before) add_edge(either(outer.branch, exit), outer.exit);
  }

  std::vector<bool> propagate() const {
    std::vector<bool> varies(first_edge_.size());
    std::vector<Node> pending{kVarying};
    while (!pending.empty()) {
      const Node node = pending.back();
      pending.pop_back();
      for (uint32_t edge = first_edge_[node]; edge != 0; edge = edges_[edge].next) {
        const Node next = edges_[edge].to;
        if (!varies[next]) pending.push_back(next);
        varies[next] = true;
      }
    }
    return varies;
  }

  Shader& shader_;
  Tree& tree_ = shader_.tree;
  std::vector<uint32_t> first_edge_;
  std::vector<Edge> edges_{Edge{}};
  std::vector<std::pair<StmtId, Node>> loops_;
  FunctionId function_{};
  uint32_t return_count_ = 0;
};

}  // namespace

void find_divergence(Shader& shader, std::vector<FunctionFacts>& facts) { Analysis(shader).run(facts); }

}  // namespace glvet::hlsl
