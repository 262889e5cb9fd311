// Judges the code as it stands: the passes leave no marks for it to trust.
#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "passes/ranges.h"
#include "typing.h"
#include "verify/temporaries.h"
#include "verify/verify.h"
#include "verify/verify_reads.h"
#include "verify/verify_zeroing.h"
#include "walk.h"

namespace glvet {
namespace {

// A back end may spread a scalar operand over a vector.
ExprId without_splat(const Tree& tree, ExprId id) {
  const Expr& part = tree[tree[id].first];
  const bool is_splat =
      tree[id].kind == ExprKind::Construct && !part.next && part.type == scalar_type(tree.type_of(id).base);
  return is_splat ? tree[id].first : id;
}

bool is_constant(const Tree& tree, ExprId id, int32_t value) {
  id = without_splat(tree, id);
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

void verify_operations(const Shader& shader, Switches promised, bool is_lowered, Faults& faults) {
  const Tree& tree = shader.tree;
  // A buffer's index is a sum over all the arrays on the way to a uniform.
  Ranges ranges(shader, Ranges::kUsualDepth * (is_lowered ? 4 : 1));
  std::optional<TemporaryRanges> temporaries;
  if (is_lowered) temporaries.emplace(shader, ranges);
  const auto verify = [&](ExprId id) {
    const Expr& expr = tree[id];
    if (temporaries) temporaries->pass(id);
    if (expr.kind == ExprKind::Index && promised.has(Switch::ClampIndices)) {
      faults.expect(ranges.proves_index(expr), "an index is not clamped", tree[tree.root_variable(id)].name);
    }
    if (!promised.has(Switch::GuardIntegers)) return;
    if (is_shift(expr.op)) faults.expect(ranges.proves_shift_count(expr), "a shift count is not guarded");
    if (is_integer_division(tree, expr)) {
      faults.expect(ranges.proves_divisor(expr) || is_guarded_divisor(tree, without_splat(tree, tree.operand(id, 1))),
                    "a divisor is not guarded");
    }
  };
  for (const VariableId id : shader.globals) {
    const ExprId initializer = tree[id].initializer;
    if (!initializer) continue;
    faults.expect(tree[initializer].is_constant, "a global's initialiser is not constant", tree[id].name);
    for_each_expr(tree, initializer, verify);
  }
  for (const FunctionId function : std::views::reverse(shader.functions)) {
    faults.enter(function);
    ranges.walk(tree[function].body, verify);
  }
}

// The lowering names a helper after the lookup that it stands for.
bool stands_for_lookup(const Function& function, const Tree& tree, std::string_view prefix) {
  return !function.where && tree[function.name].starts_with(prefix);
}

bool fetches(const Tree& tree, const Expr& expr) {
  return is_texel_fetch(expr) ||
         (expr.kind == ExprKind::Call && stands_for_lookup(tree[expr.function()], tree, "texelFetch"));
}

bool measures(const Tree& tree, const Expr& expr) {
  return calls_builtin(expr, BuiltinFunction::TextureSize) ||
         (expr.kind == ExprKind::Call && stands_for_lookup(tree[expr.function()], tree, "textureSize"));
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
  return measures(tree, tree[size]) && are_same(tree, converted(tree[less].first), tree.operand(fetch, 1)) &&
         are_same(tree, tree[size].first, tree[fetch].first) &&
         are_same(tree, tree.operand(size, 1), tree.operand(fetch, 2));
}

// A lowered fetch or size is `if (number == 3) result = lookup(texture, ...)` for each texture, on the helper's other
// parameters. A number must mean one texture in all such helpers, or the guard would measure another.
void verify_choices(const Tree& tree, FunctionId helper, std::map<uint32_t, uint32_t>& textures, Faults& faults) {
  const VariableId number = tree[helper].first_parameter;
  for (const StmtId id : tree.statements(tree[helper].body)) {
    const Expr& test = tree[tree[id].expr];
    const ExprId chosen = tree[test.first].next;
    const bool chooses = tree[id].kind == StmtKind::If && is_binary(test, Op::Equal) &&
                         tree.root_variable(test.first) == number && tree[chosen].kind == ExprKind::Constant;
    for_each_expr(tree, id, [&](ExprId part) {
      if (!fetches(tree, tree[part]) && !measures(tree, tree[part])) return;
      const uint32_t texture = tree[tree[part].first].payload;
      bool is_faithful = chooses && textures.emplace(tree.scalar_of(chosen).bits, texture).first->second == texture;
      VariableId parameter = number;
      for (const ExprId argument : tree.chain(tree[tree[part].first].next)) {
        parameter = tree[parameter].next;
        is_faithful &= tree[argument].kind == ExprKind::Variable && tree[argument].variable() == parameter;
      }
      faults.expect(is_faithful, "a helper's lookup is not the one that was guarded");
    });
  }
}

// Each fetch is the result of `if (bounds) return texelFetch(...);`. The code that samples a texture by loading its
// texels wraps or clamps them itself, which this does not prove.
void verify_fetches(const Shader& shader, Faults& faults) {
  const Tree& tree = shader.tree;
  std::map<uint32_t, uint32_t> textures;
  for (const FunctionId function : shader.functions) {
    faults.enter(function);
    const auto is_helper = [&](std::string_view prefix) { return stands_for_lookup(tree[function], tree, prefix); };
    const bool takes_number =
        tree[tree[tree[function].first_parameter].next].type && tree[tree[function].first_parameter].type == kInt;
    if (takes_number && (is_helper("texelFetch") || is_helper("textureSize")))
      verify_choices(tree, function, textures, faults);
    if (is_helper("tex")) continue;
    std::set<uint32_t> guarded;
    for_each_stmt(tree, tree[function].body, [&](StmtId id) {
      const Stmt& first = tree[tree[tree[id].body].body];
      if (tree[id].kind != StmtKind::If || first.kind != StmtKind::Return) return;
      if (fetches(tree, tree[first.expr]) && tests_bounds_of(tree, tree[id].expr, first.expr))
        guarded.insert(first.expr.index);
    });
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      if (fetches(tree, tree[id])) faults.expect(guarded.contains(id.index), "a texel fetch is not guarded");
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

std::string verify_lowered_safety(const Shader& shader, Switches promised) {
  Faults faults(shader.tree);
  verify_operations(shader, promised, true, faults);
  if (promised.has(Switch::GuardTexelFetch)) verify_fetches(shader, faults);
  verify_reads(shader, promised.has(Switch::ZeroOutputs), faults);
  return faults.text();
}

std::string verify_safety(const Shader& shader, Switches promised) {
  Faults faults(shader.tree);
  verify_operations(shader, promised, false, faults);
  if (promised.has(Switch::GuardTexelFetch)) verify_fetches(shader, faults);
  if (promised.has(Switch::ZeroOutputs)) verify_no_added_outputs(shader, faults);
  verify_zeroing(shader, promised, faults);
  return faults.text();
}

}  // namespace glvet
