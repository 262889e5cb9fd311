#include "passes/around_main.h"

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

void run_before_main(Shader& shader, StmtList statements) {
  Builder(shader.tree).prepend(shader.tree[shader.functions.back()].body, statements);
}

void run_after_main(Shader& shader, StmtList statements) {
  Tree& tree = shader.tree;
  if (has_return(tree, tree[shader.functions.back()].body)) wrap_main(shader);
  Builder(tree).append(tree[shader.functions.back()].body, statements);
}

}  // namespace glvet
