#include "glsl/sampler_arrays.h"

#include <vector>

#include "builder.h"
#include "walk.h"

namespace glvet {
namespace {

// The most nodes for all the helpers together. A shader that can link has a few dozen samplers.
constexpr uint32_t kMaxAddedNodes = 1U << 20;

// ES 3.00 indexes samplers by constants alone, but browsers don't hold an array of structs to that.
bool may_pick_sampler(const Shader& shader) {
  const Types& types = shader.tree.types;
  for (TypeId id{kKeywordTypeCount}; id.index < types.type_count(); ++id.index) {
    if (!types[id].is_array() || !types[id].has_sampler) continue;
    if (shader.has(Trait::LoopIndexedSamplers) || types[types[id].element].is_struct()) return true;
  }
  return false;
}

class SamplerIndexFixer {
 public:
  explicit SamplerIndexFixer(Shader& shader) : shader_(shader) {}

  // The index that was one too many, or none.
  ExprId run();

 private:
  void fix_function(FunctionId id);
  void fix_discarded(ExprId id);
  void fix_call(ExprId id);
  bool fix_argument(ExprId call, ExprId argument);
  ExprId last_dynamic_index(ExprId path) const;
  bool is_fixed_uniform(ExprId path) const;
  ExprId hoist_commas(ExprId path);
  VariableId pass_on(ExprId argument, Storage storage);
  StmtId branches(ExprId call, ExprId index, VariableId counter);

  Shader& shader_;
  Tree& tree_ = shader_.tree;
  Builder build_{tree_};
  const uint32_t most_nodes_ = tree_.exprs.size() + kMaxAddedNodes;
  ExprId excess_{};
  std::vector<FunctionId> functions_;
  // The parameters and arguments of the helper that is being made.
  std::vector<VariableId> parameters_;
  ExprList arguments_{};
};

ExprId SamplerIndexFixer::run() {
  for (const FunctionId id : shader_.functions) {
    if (tree_[id].features.has(Feature::DynamicIndex)) fix_function(id);
    functions_.push_back(id);
  }
  shader_.functions.swap(functions_);
  return excess_;
}

void SamplerIndexFixer::fix_function(FunctionId id) {
  for_each_expr(tree_, tree_[id].body, [&](ExprId expr) {
    const ExprKind kind = tree_[expr].kind;
    if (kind == ExprKind::Comma) fix_discarded(tree_[expr].first);
    if (kind == ExprKind::Call || kind == ExprKind::BuiltinCall) fix_call(expr);
    build_.refresh(expr);
  });
  for_each_stmt(tree_, tree_[id].body, [&](StmtId stmt) {
    if (tree_[stmt].kind == StmtKind::Expression) fix_discarded(tree_[stmt].expr);
  });
}

// Reduces a sampler that nothing takes to its indices, which alone need to be evaluated.
void SamplerIndexFixer::fix_discarded(ExprId id) {
  if (!last_dynamic_index(id)) return;
  const ExprId base = tree_[hoist_commas(id)].first;
  ExprId rest = tree_.detach(tree_[base].next);
  if (!is_fixed_uniform(base)) {
    fix_discarded(base);
    rest = build_.comma(tree_.detach(base), rest);
  }
  tree_.replace(id, tree_[rest]);
}

// Each round takes one index away. What is left of the argument goes to the new helper, which the next round wraps.
void SamplerIndexFixer::fix_call(ExprId id) {
  for (ExprId argument = tree_[id].first; argument && !excess_;) {
    argument = fix_argument(id, argument) ? tree_[id].first : tree_[argument].next;
  }
}

bool SamplerIndexFixer::fix_argument(ExprId call, ExprId argument) {
  if (!last_dynamic_index(argument)) return false;
  const ExprId index = hoist_commas(argument);

  parameters_.clear();
  arguments_ = {};
  VariableId counter{};
  VariableId parameter =
      tree_[call].kind == ExprKind::Call ? tree_[tree_[call].function()].first_parameter : VariableId{};
  for (const ExprId each : tree_.operands(call)) {
    const Storage storage = parameter ? tree_[parameter].storage : Storage::InParam;
    parameter = tree_[parameter].next;
    if (each != argument) {
      // A texel offset has to stay a constant.
      if (tree_[each].kind != ExprKind::Constant) pass_on(each, storage);
      continue;
    }
    const ExprId base = tree_[index].first;
    if (!is_fixed_uniform(base)) pass_on(base, Storage::InParam);
    counter = pass_on(tree_[base].next, Storage::InParam);
  }

  const StmtId body = branches(call, index, counter);
  functions_.push_back(build_.function(tree_[call].type, tree_[call].precision, parameters_, body));
  tree_.replace(call, tree_[build_.call(functions_.back(), arguments_)]);
  return true;
}

// The last dynamic index on the way from a variable to something that holds a sampler, or none.
ExprId SamplerIndexFixer::last_dynamic_index(ExprId path) const {
  while (tree_.type_of(path).has_sampler && tree_[path].first) {
    const Expr& step = tree_[path];
    const ExprId second = tree_[step.first].next;
    if (step.kind == ExprKind::Index && tree_[second].kind != ExprKind::Constant) return path;
    path = step.kind == ExprKind::Comma ? second : step.first;
  }
  return {};
}

// A helper can name it, so it needn't be passed.
bool SamplerIndexFixer::is_fixed_uniform(ExprId path) const {
  return tree_[tree_.root_variable(path)].is_global && !last_dynamic_index(path);
}

// `(a, maps[i])` becomes `(a, maps)[i]`, so that the steps after the last dynamic index evaluate nothing. Gives that
// index.
ExprId SamplerIndexFixer::hoist_commas(ExprId path) {
  const Expr& step = tree_[path];
  if (step.kind != ExprKind::Comma) return last_dynamic_index(path) == path ? path : hoist_commas(step.first);
  const ExprId rest = tree_[step.first].next;
  const ExprId base = tree_[hoist_commas(rest)].first;
  tree_.replace(base, tree_[build_.comma(tree_.detach(step.first), tree_.detach(base))]);
  tree_.replace(path, tree_[rest]);
  return last_dynamic_index(path);
}

// Moves the expression to the helper's arguments, and leaves a new parameter in its place.
VariableId SamplerIndexFixer::pass_on(ExprId argument, Storage storage) {
  parameters_.push_back(build_.temporary(tree_[argument].type, tree_[argument].precision, storage));
  tree_.append(arguments_, tree_.detach(argument));
  tree_.replace(argument, tree_[build_.variable(parameters_.back())]);
  return parameters_.back();
}

// The last element takes every index that no other does.
StmtId SamplerIndexFixer::branches(ExprId call, ExprId index, VariableId counter) {
  const ExprId base = tree_[index].first;
  const uint32_t length = tree_.type_of(base).length;
  StmtList body{};
  for (uint32_t element = 0; element < length && !excess_; ++element) {
    const auto number = static_cast<int32_t>(element);
    tree_.replace(tree_[base].next, tree_[build_.constant(number)]);
    const ExprId fixed = build_.clone(call);
    const bool is_void = tree_[call].type == kVoid;
    const StmtList branch = is_void ? build_.list({build_.statement(fixed), build_.jump(StmtKind::Return)})
                                    : build_.list({build_.jump(StmtKind::Return, fixed)});
    if (element + 1 == length) {
      tree_.append(body, branch.first);
    } else {
      const ExprId test =
          build_.binary(Op::Equal, build_.variable(counter), build_.constant(tree_[counter].type, Scalar::of(number)));
      tree_.append(body, build_.if_then(test, build_.block(branch)));
    }
    if (tree_.exprs.size() > most_nodes_) excess_ = index;
  }
  return build_.block(body);
}

}  // namespace

bool fix_sampler_indices(Shader& shader, Diagnostics& diagnostics) {
  if (!may_pick_sampler(shader)) return true;
  const ExprId excess = SamplerIndexFixer(shader).run();
  if (excess) diagnostics.report(Diag::SamplerArrayTooLong, shader.tree[excess].where);
  return !excess;
}

}  // namespace glvet
