#include "minify/restructure.h"

#include <algorithm>

#include "builder.h"

namespace glvet::minifier {
namespace {

bool declares_something(const Tree& tree, StmtId block) {
  for (const StmtId id : tree.statements(block)) {
    if (tree[id].kind == StmtKind::Declare) return true;
  }
  return false;
}

// No two locals of a function share a name, so only a switch needs scopes: a label may jump over a declaration.
void append_flat(Tree& tree, StmtId first, bool in_switch, StmtList& flat) {
  for (StmtId id = first, next{}; id; id = next) {
    Stmt& stmt = tree[id];
    next = stmt.next;
    if (stmt.kind == StmtKind::If && tree[stmt.expr].kind == ExprKind::Constant) {
      stmt = {.kind = StmtKind::Block, .body = tree[tree.scalar_of(stmt.expr).as_bool() ? stmt.body : stmt.other].body};
    }
    if (stmt.kind == StmtKind::Block && !(in_switch && declares_something(tree, id))) {
      append_flat(tree, stmt.body, in_switch, flat);
    } else {
      tree.append(flat, id);
    }
  }
}

void flatten(Tree& tree, StmtId block, bool in_switch) {
  StmtList flat{};
  append_flat(tree, tree[block].body, in_switch, flat);
  // A label needs a statement, and a browser drops an `if` with a constant test before it looks for one.
  const Stmt& last = tree[flat.last];
  if (in_switch && (last.kind == StmtKind::Case || (last.kind == StmtKind::If && tree[last.expr].value))) {
    tree.append(flat, Builder(tree).jump(StmtKind::Break));
  }
  tree[block].body = flat.first;
  for (const StmtId id : tree.statements(block)) {
    Stmt& stmt = tree[id];
    if (stmt.body) flatten(tree, stmt.kind == StmtKind::Block ? id : stmt.body, stmt.kind == StmtKind::Switch);
    if (stmt.kind != StmtKind::If || !stmt.other) continue;
    flatten(tree, stmt.other, false);
    if (!tree[stmt.other].body) stmt.other = {};
  }
}

}  // namespace

void flatten_blocks(Shader& shader) {
  for (const FunctionId id : shader.functions) flatten(shader.tree, shader.tree[id].body, false);
}

void group_interface(Shader& shader, bool by_precision) {
  const Tree& tree = shader.tree;
  const Storage varying = shader.stage == Stage::Vertex ? Storage::Output : Storage::Input;
  std::vector<std::pair<uint64_t, uint32_t>> order;
  for (const VariableId id : shader.globals) {
    const Variable& variable = tree[id];
    uint64_t group = uint64_t{variable.is_interface() ? static_cast<uint8_t>(variable.storage) : 0xFFU} << 48;
    if (variable.storage == Storage::Uniform || variable.storage == varying) {
      group |= uint64_t{tree.types.without_array(variable.type).index} << 8;
      if (by_precision) group |= static_cast<uint8_t>(variable.precision);
    }
    order.emplace_back(group, static_cast<uint32_t>(order.size()));
  }
  std::ranges::sort(order);
  const std::vector<VariableId> declared = shader.globals;
  for (size_t at = 0; at < order.size(); ++at) shader.globals[at] = declared[order[at].second];
}

}  // namespace glvet::minifier
