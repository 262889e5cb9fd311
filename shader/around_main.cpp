#include "around_main.h"

#include <utility>

#include "builder.h"
#include "walk.h"

namespace glvet {
namespace {

void wrap_main(Shader& shader) {
  Builder build(shader.tree);
  const FunctionId inner = shader.functions.back();
  const StmtId body = build.block({build.statement(build.call(inner, ExprList{}))});
  const FunctionId outer = build.function(kVoid, Precision::None, {}, body);
  std::swap(shader.tree[outer].name, shader.tree[inner].name);
  shader.functions.push_back(outer);
}

}  // namespace

bool has_return(const Tree& tree, StmtId body) {
  bool found = false;
  for_each_stmt(tree, body, [&](StmtId id) { found |= tree[id].kind == StmtKind::Return; });
  return found;
}

StmtList take_initializers_unless(bool (*can_stay)(const Tree&, ExprId), Shader& shader) {
  Tree& tree = shader.tree;
  Builder build(tree);
  StmtList code{};
  for (const VariableId id : shader.globals) {
    Variable& global = tree[id];
    if (!global.initializer || can_stay(tree, global.initializer)) continue;
    if (global.storage == Storage::Const) global.storage = Storage::Global;
    tree.append(code, build.statement(build.assign(build.variable(id), global.initializer)));
    global.initializer = {};
    global.is_read_only = false;
    global.is_used = global.is_written = true;
  }
  return code;
}

void make_private(Variable& variable) {
  variable = {.type = variable.type,
              .where = variable.where,
              .storage = Storage::Global,
              .precision = variable.precision,
              .is_global = true,
              .is_used = true,
              .is_written = true};
}

void run_before_main(Shader& shader, StmtList statements) {
  Builder(shader.tree).prepend(shader.tree[shader.functions.back()].body, statements);
}

void run_after_main(Shader& shader, StmtList statements) {
  Tree& tree = shader.tree;
  if (!statements.first) return;
  if (has_return(tree, tree[shader.functions.back()].body)) wrap_main(shader);
  Builder(tree).append(tree[shader.functions.back()].body, statements);
}

}  // namespace glvet
