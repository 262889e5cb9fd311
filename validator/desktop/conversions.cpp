// Implicit conversions. Each becomes a constructor, so no pass ever sees one.
#include <utility>

#include "desktop/checker.h"
#include "typing.h"

namespace glvet::desktop {
namespace {

TypeId as_float(const Tree& tree, TypeId type) {
  return tree[type].is_integer() ? vector_type(Base::Float, tree[type].rows) : type;
}

}  // namespace

bool converts(const Context& context, TypeId from, TypeId to) {
  return context.has(Trait::Conversions) && from != to && as_float(context.tree, from) == to;
}

bool convert(Context& context, ExprId& link, TypeId wanted) {
  Tree& tree = context.tree;
  if (!converts(context, tree[link].type, wanted)) return false;
  // The operand keeps its handle, which Facts may hold.
  Expr conversion = tree[link];
  const bool is_known = static_cast<bool>(std::exchange(conversion.value, {}));
  conversion.kind = ExprKind::Construct;
  conversion.op = Op::None;
  conversion.type = wanted;
  conversion.first = link;
  conversion.payload = 0;
  tree[link].next = {};
  link = tree.add(conversion);
  if (is_known) fold(context, tree[link]);
  return true;
}

bool convert_operands(Context& context, Expr& expr) {
  Tree& tree = context.tree;
  ExprId& left = expr.kind == ExprKind::Select ? tree[expr.first].next : expr.first;
  const TypeId left_type = tree[left].type;
  const TypeId right_type = tree[tree[left].next].type;
  const bool converts_left = tree[right_type].base == Base::Float && expr.kind != ExprKind::Assign;
  if (!converts_left && tree[left_type].base != Base::Float) return false;

  const TypeId new_left = as_float(tree, left_type);
  const TypeId new_right = as_float(tree, right_type);
  const bool will_fit = expr.op == Op::None ? new_left == new_right
                                            : static_cast<bool>(binary_type(tree.types, expr.op, new_left, new_right));
  return will_fit && (converts_left ? convert(context, left, new_left) : convert(context, tree[left].next, new_right));
}

void convert_parts(Context& context, Expr& constructor, TypeId type) {
  Tree& tree = context.tree;
  uint32_t position = 0;
  for (ExprId* link = &constructor.first; *link; link = &tree[*link].next, ++position) {
    convert(context, *link, tree[type].is_array() ? tree[type].element : tree.types.field_of(type, position).type);
  }
}

}  // namespace glvet::desktop
