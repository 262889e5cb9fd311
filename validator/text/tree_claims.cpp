#include <algorithm>

#include "rules/rules.h"
#include "text/tree_reader.h"

namespace glvet {
namespace {

bool holds(const Tree& tree, const TypeClaim& claim) {
  const TypeId type = tree[claim.expr].type;
  const TypeId element = tree.types.without_array(type);
  if (tree[type].length != claim.length) return false;
  return claim.keyword ? element == claim.keyword : tree.types.struct_of(element).name == claim.structure;
}

// Whether it had one.
bool drop_tag(Tree& tree, NameId& name) {
  const std::string_view text = tree[name];
  const size_t colon = text.find(':');
  if (colon != std::string_view::npos) name = colon == 0 ? NameId{} : tree.names.intern(text.substr(0, colon));
  return colon != std::string_view::npos;
}

// A tagged name may repeat another, so nothing that the other stage or the host can see may have one.
void drop_tags(Context& context) {
  Tree& tree = context.tree;
  std::vector<bool> is_private(tree.types.struct_count());
  const auto has_private_type = [&](TypeId type) {
    return is_private[tree[tree.types.without_array(type)].structure.index];
  };
  for (StructId id{1}; id.index < tree.types.struct_count(); ++id.index) {
    Struct& structure = tree.types[id];
    if (drop_tag(tree, structure.name) && (structure.name || structure.is_block)) {
      structure.is_global = false;
      is_private[id.index] = true;
    }
    for (uint32_t at = 0; at < structure.field_count; ++at) {
      if (has_private_type(tree[structure.field(at)].type)) is_private[id.index] = true;
      NameId field = tree[structure.field(at)].name;
      if (drop_tag(tree, field)) context.report(Diag::TreeTagNotAllowed, tree[structure.field(at)].where);
    }
  }
  for (VariableId id{1}; id.index < tree.variables.size(); ++id.index) {
    Variable& variable = tree[id];
    const bool is_tagged = drop_tag(tree, variable.name) || has_private_type(variable.type);
    if (is_tagged && variable.is_interface()) context.report(Diag::TreeTagNotAllowed, variable.where);
  }
  for (FunctionId id{1}; id.index < tree.functions.size(); ++id.index) drop_tag(tree, tree[id].name);
}

}  // namespace

void finish_tree(Context& context, const std::vector<TypeClaim>& claims) {
  for (const TypeClaim& claim : claims) {
    if (!holds(context.tree, claim))
      context.report(Diag::TreeTypeMismatch, claim.where, {context.tree[claim.expr].type});
  }
  drop_tags(context);
  rename_structs(context);

  // The form has no prototypes, so each still comes after all that it calls.
  std::vector<FunctionId>& functions = context.shader.functions;
  std::vector<bool> is_reached(context.tree.functions.size());
  for (const FunctionId id : functions) is_reached[id.index] = true;
  functions.clear();
  for (FunctionId id{1}; id.index < is_reached.size(); ++id.index) {
    if (is_reached[id.index]) functions.push_back(id);
  }
}

}  // namespace glvet
