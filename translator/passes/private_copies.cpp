#include "passes/private_copies.h"

#include <utility>

#include "around_main.h"
#include "builder.h"
#include "walk.h"

namespace glvet {
namespace {

// A statement for each of the first `count` elements of `target`.
StmtList element_copies(Tree& tree, VariableId target, VariableId source, uint32_t count) {
  Builder build(tree);
  StmtList copies{};
  for (int32_t at = 0; std::cmp_less(at, count); ++at) {
    ExprId value = build.variable(source);
    if (tree.type_of(value).is_array()) value = build.index(value, build.constant(at));
    tree.append(copies, build.statement(build.assign(build.index(build.variable(target), build.constant(at)), value)));
  }
  return copies;
}

}  // namespace

bool is_used_beyond_constant_indices(const Shader& shader, VariableId array) {
  if (!array) return false;
  const Tree& tree = shader.tree;
  const auto is_array = [&](ExprId id) { return tree[id].kind == ExprKind::Variable && tree[id].variable() == array; };
  int64_t other_mentions = 0;
  for (const FunctionId function : shader.functions) {
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      const Expr& expr = tree[id];
      if (is_array(id)) ++other_mentions;
      if (expr.kind == ExprKind::Index && is_array(expr.first) &&
          tree[tree[expr.first].next].kind == ExprKind::Constant)
        --other_mentions;
    });
  }
  return other_mentions > 0;
}

VariableId make_private(Shader& shader, BuiltinVariable which) {
  const VariableId id = std::exchange(shader.builtins[static_cast<size_t>(which)], {});
  if (!id) return {};
  Variable& variable = shader.tree[id];
  variable = {.type = variable.type,
              .storage = Storage::Global,
              .precision = variable.precision,
              .is_global = true,
              .is_used = variable.is_used,
              .is_written = variable.is_written};
  shader.globals.push_back(id);
  return id;
}

void copy_out_after_main(Shader& shader, BuiltinVariable which, NameId array_name, uint32_t count) {
  Tree& tree = shader.tree;
  const VariableId source = make_private(shader, which);
  if (!source) return;
  const VariableId id = shader.instantiate(array_name);
  Variable& array = tree[id];
  array.type = tree.types.array_of(tree.types.without_array(tree[source].type), count);
  array.is_used = array.is_written = array.is_active = array.is_actively_written = true;
  run_after_main(shader, element_copies(tree, id, source, count));
}

void copy_in_before_main(Shader& shader, BuiltinVariable which) {
  Tree& tree = shader.tree;
  const NameId name = tree[shader.builtin(which)].name;
  const VariableId copy = make_private(shader, which);
  if (!copy) return;
  const VariableId array = shader.instantiate(name);
  tree[array].is_used = tree[array].is_active = tree[copy].is_written = true;
  run_before_main(shader, element_copies(tree, copy, array, tree[tree[copy].type].length));
}

}  // namespace glvet
