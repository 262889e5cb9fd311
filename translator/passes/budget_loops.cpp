// Makes all the loops of an invocation draw on one budget. Once it is spent, each ends before its next iteration.
//   before:  do { work(); } while (more());
//   after:   do { if (!spend()) break; work(); } while (more());
// The test opens the body, so `continue` can't pass it, and a loop's header keeps the form that ES 1.00 asks for.
#include <vector>

#include "builder.h"
#include "passes/passes.h"
#include "walk.h"

namespace glvet {
namespace {

VariableId add_digit(Shader& shader, Precision precision, uint32_t value) {
  Builder build(shader.tree);
  const VariableId id = build.temporary(kInt, precision, Storage::Global);
  Variable& digit = shader.tree[id];
  digit.initializer = build.constant(static_cast<int32_t>(value));
  digit.is_used = digit.is_written = true;
  shader.globals.push_back(id);
  return id;
}

// An ES 1.00 device may have no int past 1,023, so what is left is kept as digits, the lowest first:
//   if (d0 > 0) { --d0; return true; }  if (d1 > 0) { --d1; d0 = 999; return true; }  return false;
FunctionId make_spend(Shader& shader, uint32_t budget) {
  Tree& tree = shader.tree;
  Builder build(tree);
  const bool is_narrow = !shader.has(Trait::WideIntegers);
  const uint32_t radix = is_narrow ? 1000 : 1U << 31;
  std::vector<VariableId> lower_digits;
  StmtList body{};
  for (uint32_t rest = budget; rest != 0; rest /= radix) {
    const VariableId digit = add_digit(shader, is_narrow ? Precision::Medium : Precision::High, rest % radix);
    StmtList take = build.list({build.statement(build.unary(Op::PreDecrement, build.variable(digit)))});
    for (const VariableId lower : lower_digits) {
      const ExprId refill = build.assign(build.variable(lower), build.constant(static_cast<int32_t>(radix - 1)));
      tree.append(take, build.statement(refill));
    }
    tree.append(take, build.jump(StmtKind::Return, build.constant(true)));
    const ExprId has_some = build.binary(Op::Greater, build.variable(digit), build.constant(0));
    tree.append(body, build.if_then(has_some, build.block(take)));
    lower_digits.push_back(digit);
  }
  tree.append(body, build.jump(StmtKind::Return, build.constant(false)));
  return build.function(kBool, Precision::None, {}, build.block(body));
}

}  // namespace

void budget_loops(Shader& shader, const TranslateOptions& options) {
  Tree& tree = shader.tree;
  Builder build(tree);
  FunctionId spend{};
  for (const FunctionId function : shader.functions) {
    if (!tree[function].features.has(Feature::Loop)) continue;
    for_each_stmt(tree, tree[function].body, [&](StmtId id) {
      if (!tree[id].is_loop()) return;
      if (!spend) spend = make_spend(shader, options.loop_budget);
      const ExprId is_spent = build.unary(Op::Not, build.call(spend, ExprList{}));
      build.prepend(tree[id].body, build.list({build.if_then(is_spent, build.block({build.jump(StmtKind::Break)}))}));
    });
  }
  if (spend) shader.functions.insert(shader.functions.begin(), spend);
}

}  // namespace glvet
