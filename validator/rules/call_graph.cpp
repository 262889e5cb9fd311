// There is a `main`; every called function is defined; none calls itself; chains of calls are short.
#include <algorithm>
#include <vector>

#include "rules/rules.h"

namespace glvet {
namespace {

constexpr uint32_t kMaxCallDepth = 256;

// A depth-first search with its own stack, as a chain may be of any length before it is refused.
class CallGraph {
 public:
  explicit CallGraph(Context& context)
      : context_(context), calls_(context.facts.calls), nodes_(context.tree.functions.size()) {
    for (auto at = static_cast<uint32_t>(calls_.size()); at > 0; --at)
      nodes_[calls_[at - 1].caller.index].next_call = at - 1;
  }

  // Adds each function that it is first to reach to `order`, after all that the function calls.
  void search(FunctionId root, std::vector<FunctionId>* order) {
    if (nodes_[root.index].depth == 0) enter(root);
    while (!path_.empty()) {
      const FunctionId caller = path_.back();
      Node& node = nodes_[caller.index];
      if (node.next_call >= calls_.size() || calls_[node.next_call].caller != caller) {
        node.on_path = false;
        path_.pop_back();
        if (order != nullptr) order->push_back(caller);
      } else if (const Facts::Call& call = calls_[node.next_call]; nodes_[call.callee.index].depth == 0) {
        enter(call.callee);
      } else {
        judge(call);
        ++node.next_call;
      }
    }
  }

 private:
  struct Node {
    uint32_t next_call = UINT32_MAX;
    uint32_t depth = 0;  // of the longest chain from here; 0 until it is reached
    bool on_path = false;
    bool was_reported = false;
  };

  void enter(FunctionId function) {
    nodes_[function.index].depth = 1;
    nodes_[function.index].on_path = true;
    path_.push_back(function);
  }

  void judge(const Facts::Call& call) {
    Node& caller = nodes_[call.caller.index];
    Node& callee = nodes_[call.callee.index];
    const Function& function = context_.tree[call.callee];
    if ((callee.on_path || !function.body) && !callee.was_reported) {
      callee.was_reported = true;
      context_.report(function.body ? Diag::Recursion : Diag::UndefinedFunction, call.where, {function.name});
      context_.report(Diag::NoteDeclaredHere, function.where, {function.name});
    }
    caller.depth = std::max(caller.depth, callee.depth + 1);
    if (caller.depth > kMaxCallDepth && context_.is_webgl() && !depth_was_reported_) {
      depth_was_reported_ = true;
      context_.report(Diag::CallsTooDeep, call.where, {kMaxCallDepth});
    }
  }

  Context& context_;
  const std::vector<Facts::Call>& calls_;
  std::vector<Node> nodes_;
  std::vector<FunctionId> path_;
  bool depth_was_reported_ = false;
};

}  // namespace

void check_call_graph(Context& context) {
  Tree& tree = context.tree;
  FunctionId main{};
  for (FunctionId id{1}; id.index < tree.functions.size(); ++id.index) {
    if (tree[id].name == known_name("main") && tree[id].body) main = id;
  }

  CallGraph graph(context);
  if (main) {
    // The globals' initialisers will run in it.
    tree[main].features.add(context.state.features);
    graph.search(main, &context.shader.functions);
  } else {
    context.report(Diag::MissingMain, context.sources.end());
  }
  for (FunctionId id{1}; id.index < tree.functions.size(); ++id.index) graph.search(id, nullptr);
}

}  // namespace glvet
