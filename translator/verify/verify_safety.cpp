// Judges the code as it stands: the passes leave no marks for it to trust.
#include <algorithm>
#include <set>

#include "passes/ranges.h"
#include "typing.h"
#include "verify/verify.h"
#include "verify/verify_zeroing.h"
#include "walk.h"

namespace glvet {
namespace {

bool is_constant(const Tree& tree, ExprId id, int32_t value) {
  return id && tree[id].kind == ExprKind::Constant &&
         std::ranges::all_of(tree.value_of(id), [&](Scalar scalar) { return scalar.as_int() == value; });
}

bool is_binary(const Expr& expr, Op op) { return expr.kind == ExprKind::Binary && expr.op == op; }

// Evaluated one after the other, they give the same value.
bool are_same(const Tree& tree, ExprId left, ExprId right) {
  const Expr& a = tree[left];
  const Expr& b = tree[right];
  if (a.kind != b.kind || a.op != b.op || a.type != b.type) return false;
  if (a.kind == ExprKind::Constant) {
    return std::ranges::equal(tree.value_of(left), tree.value_of(right), {}, &Scalar::bits, &Scalar::bits);
  }
  const bool calls_helper = a.kind == ExprKind::Call && !tree[a.function()].name;
  if (a.payload != b.payload || (has_own_effect(a) && !calls_helper)) return false;
  ExprId other = b.first;
  for (const ExprId operand : tree.operands(left)) {
    if (!other || !are_same(tree, operand, other)) return false;
    other = tree[other].next;
  }
  return !other;
}

// Whether `id` is `int(divisor == value)`, or its like for a vector.
bool is_one_where(const Tree& tree, ExprId id, ExprId divisor, int32_t value) {
  const Expr& test = tree[tree[id].first];
  if (tree[id].kind != ExprKind::Construct || tree[id].type != tree[divisor].type || test.next) return false;
  const bool compares =
      tree.type_of(id).is_scalar() ? is_binary(test, Op::Equal) : calls_builtin(test, BuiltinFunction::Equal);
  return compares && are_same(tree, test.first, divisor) && is_constant(tree, tree[test.first].next, value);
}

// `b + uint(b == 0u)`, or `b + int(b == 0) + int(b == -1) * 2`.
bool is_guarded_divisor(const Tree& tree, ExprId sum) {
  if (tree.type_of(sum).base == Base::Int) {
    if (!is_binary(tree[sum], Op::Add)) return false;
    const ExprId twice = tree.operand(sum, 1);
    sum = tree[sum].first;
    if (!is_binary(tree[twice], Op::Multiply) || !is_constant(tree, tree.operand(twice, 1), 2)) return false;
    if (!is_binary(tree[sum], Op::Add) || !is_one_where(tree, tree[twice].first, tree[sum].first, -1)) return false;
  }
  return is_binary(tree[sum], Op::Add) && is_one_where(tree, tree.operand(sum, 1), tree[sum].first, 0);
}

void verify_operations(const Shader& shader, Switches promised, Faults& faults) {
  const Tree& tree = shader.tree;
  Ranges ranges(shader);
  const auto verify = [&](ExprId id) {
    const Expr& expr = tree[id];
    if (expr.kind == ExprKind::Index && promised.has(Switch::ClampIndices)) {
      faults.expect(ranges.proves_index(expr), "an index is not clamped", tree[tree.root_variable(id)].name);
    }
    if (!promised.has(Switch::GuardIntegers)) return;
    if (is_shift(expr.op)) faults.expect(ranges.proves_shift_count(expr), "a shift count is not guarded");
    if (is_integer_division(tree, expr)) {
      faults.expect(ranges.proves_divisor(expr) || is_guarded_divisor(tree, tree.operand(id, 1)),
                    "a divisor is not guarded");
    }
  };
  for (const VariableId id : shader.globals) {
    const ExprId initializer = tree[id].initializer;
    if (!initializer) continue;
    faults.expect(tree[initializer].is_constant, "a global's initialiser is not constant", tree[id].name);
    for_each_expr(tree, initializer, verify);
  }
  for (const FunctionId function : shader.functions) {
    faults.enter(function);
    ranges.walk(tree[function].body, verify);
  }
}

// `all(lessThan(uvec2(position), uvec2(textureSize(sampler, level))))`, for the fetch's own operands.
bool tests_bounds_of(const Tree& tree, ExprId test, ExprId fetch) {
  const ExprId less = tree[test].first;
  if (!calls_builtin(tree[test], BuiltinFunction::All) || !calls_builtin(tree[less], BuiltinFunction::LessThan))
    return false;
  const auto converted = [&](ExprId id) {
    const bool converts = tree[id].kind == ExprKind::Construct && tree.type_of(id).base == Base::Uint;
    return converts && !tree.operand(id, 1) ? tree[id].first : ExprId{};
  };
  const ExprId size = converted(tree.operand(less, 1));
  return calls_builtin(tree[size], BuiltinFunction::TextureSize) &&
         are_same(tree, converted(tree[less].first), tree.operand(fetch, 1)) &&
         are_same(tree, tree[size].first, tree[fetch].first) &&
         are_same(tree, tree.operand(size, 1), tree.operand(fetch, 2));
}

// Each fetch is the result of `if (bounds) return texelFetch(...);`.
void verify_fetches(const Shader& shader, Faults& faults) {
  const Tree& tree = shader.tree;
  for (const FunctionId function : shader.functions) {
    faults.enter(function);
    std::set<uint32_t> guarded;
    for_each_stmt(tree, tree[function].body, [&](StmtId id) {
      const Stmt& first = tree[tree[tree[id].body].body];
      if (tree[id].kind != StmtKind::If || first.kind != StmtKind::Return) return;
      if (calls_builtin(tree[first.expr], BuiltinFunction::TexelFetch) &&
          tests_bounds_of(tree, tree[id].expr, first.expr))
        guarded.insert(first.expr.index);
    });
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      if (is_texel_fetch(tree[id])) faults.expect(guarded.contains(id.index), "a texel fetch is not guarded");
    });
  }
}

// Writing one of these changes what is drawn, so the code has it only if the source's active code does.
void verify_no_added_outputs(const Shader& shader, Faults& faults) {
  using enum BuiltinVariable;
  faults.enter({});
  for (const BuiltinVariable which :
       {FragColor, FragData, SecondaryFragColor, SecondaryFragData, FragDepth, SampleMask}) {
    const Variable& output = shader.tree[shader.builtin(which)];
    const bool is_wanted = which == FragDepth || which == SampleMask ? output.is_actively_written : output.is_active;
    faults.expect(!output.is_builtin() || is_wanted, "an output is added", output.name);
  }
}

bool breaks_when_spent(const Tree& tree, StmtId id) {
  if (!id || tree[id].kind != StmtKind::If) return false;
  const Expr& test = tree[tree[id].expr];
  if (test.kind != ExprKind::Unary || test.op != Op::Not) return false;
  const Expr& spend = tree[test.first];
  const StmtId then = tree[tree[id].body].body;
  return spend.kind == ExprKind::Call && !tree[spend.function()].name && then && tree[then].kind == StmtKind::Break;
}

}  // namespace

std::string verify_loop_budget(const Shader& shader) {
  const Tree& tree = shader.tree;
  Faults faults(tree);
  for (const FunctionId function : shader.functions) {
    faults.enter(function);
    for_each_stmt(tree, tree[function].body, [&](StmtId id) {
      if (tree[id].is_loop()) faults.expect(breaks_when_spent(tree, tree[tree[id].body].body), "a loop has no budget");
    });
  }
  return faults.text();
}

std::string verify_safety(const Shader& shader, Switches promised) {
  Faults faults(shader.tree);
  verify_operations(shader, promised, faults);
  if (promised.has(Switch::GuardTexelFetch)) verify_fetches(shader, faults);
  if (promised.has(Switch::ZeroOutputs)) verify_no_added_outputs(shader, faults);
  verify_zeroing(shader, promised, faults);
  return faults.text();
}

}  // namespace glvet
