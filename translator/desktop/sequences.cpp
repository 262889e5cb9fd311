// Leaves `?:` only scalars, vectors and matrices, and `,` no array and no `void`, as WebGL 2 demands.
//   before:  s = c ? a : b;                         f(), g();
//   after:   s = load(c ? store(a) : store(b));     f_giving_true(), g_giving_true();
// `store` keeps its argument in a global, which `load` gives back before anything else can run.
#include <map>
#include <vector>

#include "builder.h"
#include "desktop/steps.h"
#include "walk.h"

namespace glvet::desktop {
namespace {

class SequencePorter {
 public:
  explicit SequencePorter(Shader& shader) : shader_(shader) {}

  void run() {
    for (const FunctionId function : shader_.functions) {
      for_each_expr(tree_, tree_[function].body, [&](ExprId id) {
        if (tree_[id].kind == ExprKind::Select) port_select(id);
        if (tree_[id].kind == ExprKind::Comma) port_comma(id);
        if (!carriers_.empty() && !tree_[id].value) build_.refresh(id);
      });
      functions_.push_back(function);
    }
    shader_.functions.swap(functions_);
  }

 private:
  struct Carrier {
    FunctionId store;
    FunctionId load;
  };

  StmtId give_true() { return build_.jump(StmtKind::Return, build_.constant(true)); }

  const Carrier& carrier_of(TypeId type) {
    Carrier& carrier = carriers_[type.index];
    if (carrier.store) return carrier;
    const VariableId kept = shader_.globals.emplace_back(build_.temporary(type, Precision::High, Storage::Global));
    tree_[kept].is_used = tree_[kept].is_written = true;
    const VariableId value = build_.temporary(type, Precision::High, Storage::InParam);
    const VariableId done = build_.temporary(kBool, Precision::None, Storage::InParam);
    const StmtId keep = build_.statement(build_.assign(build_.variable(kept), build_.variable(value)));
    carrier = {build_.function(kBool, Precision::None, {&value, 1}, build_.block({keep, give_true()})),
               build_.function(type, Precision::High, {&done, 1},
                               build_.block({build_.jump(StmtKind::Return, build_.variable(kept))}))};
    functions_.insert(functions_.end(), {carrier.store, carrier.load});
    return carrier;
  }

  FunctionId giving_true(FunctionId inner) {
    FunctionId& wrapper = wrappers_[inner.index];
    if (wrapper) return wrapper;
    std::vector<VariableId> parameters;
    ExprList arguments{};
    for (const VariableId id : tree_.parameters(inner)) {
      parameters.push_back(build_.temporary(tree_[id].type, Precision::High, tree_[id].storage));
      tree_[parameters.back()].is_written = tree_[id].is_copied_out();
      tree_.append(arguments, build_.variable(parameters.back()));
    }
    const StmtId body = build_.block({build_.statement(build_.call(inner, arguments)), give_true()});
    wrapper = functions_.emplace_back(build_.function(kBool, Precision::None, parameters, body));
    return wrapper;
  }

  // Makes an operand a `bool` with the same effects. One that was `void` and is no call has become one already.
  void make_boolean(ExprId id) {
    Expr& operand = tree_[id];
    if (operand.type == kVoid) {
      operand.payload = giving_true(operand.function()).index;
      operand.type = kBool;
    } else if (operand.type != kBool) {
      build_.replace(id, build_.call(carrier_of(operand.type).store, {tree_.detach(id)}));
    }
  }

  // For a node whose value came from operands that are now booleans.
  void load_result(ExprId id) {
    const TypeId type = std::exchange(tree_[id].type, kBool);
    tree_[id].has_effects = true;
    tree_[id].is_constant = false;
    if (type != kVoid) build_.replace(id, build_.call(carrier_of(type).load, {tree_.detach(id)}));
  }

  void port_select(ExprId id) {
    if (tree_.type_of(id).is_basic()) return;
    make_boolean(tree_.operand(id, 1));
    make_boolean(tree_.operand(id, 2));
    load_result(id);
  }

  // No helper can carry a sampler. What is left of those is legal for a driver, if not for a browser.
  bool is_refused_by_comma(ExprId id) const {
    return tree_[id].type == kVoid || (tree_.type_of(id).has_array && !tree_.type_of(id).has_sampler);
  }

  void port_comma(ExprId id) {
    const ExprId left = tree_[id].first;
    const ExprId right = tree_[left].next;
    const bool is_plain = tree_.type_of(left).is_basic() && tree_.type_of(id).is_basic();
    if (is_plain) return;
    if (!tree_[left].has_effects) return build_.replace(id, right);
    if (is_refused_by_comma(left)) make_boolean(left);
    if (!is_refused_by_comma(id)) return;
    make_boolean(right);
    load_result(id);
  }

  Shader& shader_;
  Tree& tree_ = shader_.tree;
  Builder build_{tree_};
  std::vector<FunctionId> functions_;
  std::map<uint32_t, Carrier> carriers_;     // by type
  std::map<uint32_t, FunctionId> wrappers_;  // by the function that each calls
};

}  // namespace

void port_sequences(Shader& shader) { SequencePorter(shader).run(); }

}  // namespace glvet::desktop
