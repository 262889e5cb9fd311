// Arrays that are declared with no size. A redeclaration gives them one, or else their highest constant index does.
#include <algorithm>

#include "desktop/checker.h"

namespace glvet::desktop {
namespace {

constexpr uint32_t kTextureCoordinates = 8;

bool is_unsized(const Tree& tree, TypeId type) { return tree[type].is_array() && tree[type].length == 0; }

uint32_t longest_length(const Context& context, const Variable& array) {
  if (array.name == known_name("gl_TexCoord")) return kTextureCoordinates;
  if (!array.is_builtin()) return INT32_MAX;
  return static_cast<uint32_t>(std::max(context.environment().limit(Limit::ClipDistances), 0));
}

uint32_t& extent_of(Context& context, VariableId array) {
  return context.tree[array].is_builtin() ? context.state.distances_used[0]
                                          : context.desktop.variable_extents[array.index];
}

TypeId sized(Tree& tree, TypeId type, uint32_t extent) {
  return tree.types.array_of(tree[type].element, std::max(extent, 1U));
}

}  // namespace

uint32_t extend_array(Context& context, const Expr& array, uint32_t index) {
  const Tree& tree = context.tree;
  uint32_t bound = INT32_MAX;
  uint32_t* extent = nullptr;
  if (array.kind == ExprKind::Variable) {
    bound = longest_length(context, tree[array.variable()]);
    extent = &extent_of(context, array.variable());
  } else if (array.kind == ExprKind::Field) {
    extent = &context.desktop.member_extents[tree.types.struct_of(tree[array.first].type).field(array.payload).index];
  } else {
    return 0;
  }
  if (index < bound) *extent = std::max(*extent, index + 1);
  return bound;
}

bool resize_array(Context& context, VariableId earlier, const Variable& declared) {
  Tree& tree = context.tree;
  Variable& variable = tree[earlier];
  const Type& type = tree[declared.type];
  if (!is_unsized(tree, variable.type) || type.element != tree[variable.type].element ||
      declared.storage != variable.storage) {
    return false;
  }
  if (type.length == 0) return true;
  uint32_t& extent = extent_of(context, earlier);
  if (type.length < extent) {
    context.report(Diag::ArrayAlreadyLonger, declared.where, {declared.name, extent});
  } else if (type.length > longest_length(context, variable)) {
    context.report(Diag::TooManyDistances, declared.where,
                   {declared.name, type.length, longest_length(context, variable)});
  }
  variable.type = declared.type;
  extent = type.length;
  return true;
}

// The checker would fold the sequence away, so this looks at the size's syntax.
void refuse_sequence_in_size(Context& context, ExprId size) {
  const Tree& tree = context.tree;
  if (!context.has(Trait::ConstantCalls)) return;
  ExprId id = size;
  while (tree[id].first) id = tree[id].first;
  for (; id.index <= size.index; ++id.index) {
    if (tree[id].kind == ExprKind::Comma) context.report(Diag::ArraySizeNotConstant, tree[id].where);
  }
}

void size_arrays_by_use(Context& context) {
  Tree& tree = context.tree;
  for (VariableId id{1}; id.index < tree.variables.size(); ++id.index) {
    if (is_unsized(tree, tree[id].type)) tree[id].type = sized(tree, tree[id].type, extent_of(context, id));
  }
  bool has_sized_member = false;
  for (FieldId id{1}; id.index < tree.types.field_count(); ++id.index) {
    if (!is_unsized(tree, tree[id].type)) continue;
    tree.types[id].type = sized(tree, tree[id].type, context.desktop.member_extents[id.index]);
    has_sized_member = true;
  }
  if (has_sized_member) tree.types.measure_again();

  for (ExprId id{1}; id.index < tree.exprs.size(); ++id.index) {
    Expr& expr = tree[id];
    if (!is_unsized(tree, expr.type)) continue;
    if (expr.kind == ExprKind::Variable) expr.type = tree[expr.variable()].type;
    if (expr.kind == ExprKind::Field) expr.type = tree.types.field_of(tree[expr.first].type, expr.payload).type;
  }
}

}  // namespace glvet::desktop
