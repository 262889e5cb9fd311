// Keeps every index of an array, matrix or vector in range, evaluating it once.
//   before:  a[i]
//   after:   a[min(max(i, 0), 7)]                  or in ES 1.00:  a[int(clamp(float(i), 0.0, 7.0))]
// Only built-ins are called, so a constant-index-expression stays one. Afterwards Ranges proves every index.
#include <algorithm>

#include "builder.h"
#include "passes/passes.h"
#include "passes/ranges.h"
#include "passes/zero.h"

namespace glvet {
namespace {

class IndexClamper {
 public:
  IndexClamper(Shader& shader, Function& function) : shader_(shader), tree_(shader.tree), function_(function) {}

  void clamp(const Expr& index) {
    const ExprId position = tree_[index.first].next;
    const uint32_t last = usable_indices(shader_, index.first) - 1;
    const ExprId value = tree_.detach(position);
    function_.features.add(Feature::DynamicIndex);
    build_.replace(position, shader_.has(Trait::IntegerFunctions) ? directly(value, last) : through_float(value, last));
  }

 private:
  // Qualcomm's integer `clamp` is faulty.
  ExprId directly(ExprId value, uint32_t last) {
    const TypeId type = tree_[value].type;
    const ExprId bound = build_.constant(type, Scalar::of(last));
    if (!holds(value, tree_[type].base, last)) give_precision(bound, Precision::High);
    if (type == kInt) value = build_.builtin(known_name("max"), {value, build_.constant(0)});
    return build_.builtin(known_name("min"), {value, bound});
  }

  ExprId through_float(ExprId value, uint32_t last) {
    // No device has room for an array whose last index a float can't hold.
    last = std::min(last, static_cast<uint32_t>(capacity(shader_.version, Base::Float, Precision::High).high));
    if (!holds(value, Base::Float, last)) {
      // A conversion has the precision of its operand, which adding a precise zero raises.
      const ExprId zero = build_.constant(0);
      give_precision(zero, counting_precision(shader_.version, last));
      value = build_.binary(Op::Add, value, zero);
    }
    const ExprId clamped = build_.builtin(
        known_name("clamp"),
        {build_.construct(kFloat, {value}), build_.constant(0.0F), build_.constant(static_cast<float>(last))});
    return build_.construct(kInt, {clamped});
  }

  bool holds(ExprId value, Base base, uint32_t last) const {
    const Precision precision = tree_[value].precision;
    return precision != Precision::None && capacity(shader_.version, base, precision).has(last);
  }

  void give_precision(ExprId constant, Precision precision) {
    tree_[constant].precision = precision;
    function_.features.add(Feature::PreciseConstant);
  }

  Shader& shader_;
  Tree& tree_;
  Function& function_;
  Builder build_{tree_};
};

}  // namespace

void clamp_indices(Shader& shader, const TranslateOptions& options) {
  Tree& tree = shader.tree;
  Ranges ranges(shader, options.target);
  // A second colour source takes draw buffers away, so that a constant index may be past them too.
  const bool doubts_constants = static_cast<bool>(shader.builtin(BuiltinVariable::SecondaryFragData));
  for (const FunctionId function : shader.functions) {
    if (!tree[function].features.has(Feature::DynamicIndex) && !doubts_constants) continue;
    IndexClamper clamper(shader, tree[function]);
    ranges.walk(tree[function].body, [&](ExprId id) {
      if (tree[id].kind == ExprKind::Index && !ranges.proves_index(tree[id])) clamper.clamp(tree[id]);
    });
  }
}

}  // namespace glvet
