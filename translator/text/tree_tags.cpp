#include "text/tree_tags.h"

#include <algorithm>

namespace glvet {

TreeTags::TreeTags(const Shader& shader)
    : shader_(shader),
      next_(shader.tree.names.size()),
      variables_(shader.tree.variables.size(), kUnknown),
      functions_(shader.tree.functions.size()),
      structs_(shader.tree.types.struct_count()) {
  const Tree& tree = shader.tree;
  const auto reserve = [this](NameId name) { next_[name.index] = std::max(next_[name.index], 1U); };
  reserve({});
  for (const BuiltinOverload& overload : kOverloads) {
    if (overload.availability.covers(shader.version, shader.stage)) reserve(overload.name);
  }
  // What the outside knows by name has no tag.
  for (const VariableId id : shader.globals) {
    const Struct& block = tree.types.struct_of(tree[id].type);
    // The lowering's buffers, textures and ports have no names.
    if (!tree[id].is_interface() || (!tree[id].name && !block.is_block)) continue;
    reserve(tree[id].name);
    variables_[id.index] = 0;
    for (uint32_t at = 0; !tree[id].name && at < block.field_count; ++at) reserve(tree[block.field(at)].name);
  }
  for (StructId id{1}; id.index < structs_.size(); ++id.index) reserve(tree[id].name);
  for (const FunctionId id : shader.functions) {
    const NameId name = tree[id].name;
    const bool is_hidden = (!name || name == known_name("main")) && id != shader.functions.back();
    reserve(name);
    if (is_hidden) functions_[id.index] = claim(name);
  }
  for (StructId id{1}; id.index < structs_.size(); ++id.index) {
    if (!tree[id].is_global || !tree[id].name) structs_[id.index] = claim(tree[id].name);
  }
  for (const VariableId id : shader.globals) (*this)[id];
}

uint32_t TreeTags::claim(NameId name) { return next_[name.index]++; }

void TreeTags::begin_function() {
  for (const VariableId id : locals_) {
    --next_[shader_.tree[id].name.index];
    variables_[id.index] = kUnknown;
  }
  locals_.clear();
}

uint32_t TreeTags::operator[](VariableId id) {
  const Variable& variable = shader_.tree[id];
  uint32_t& tag = variables_[id.index];
  if (tag != kUnknown) return tag;
  if (variable.is_builtin()) return 0;
  if (!variable.is_global) locals_.push_back(id);
  tag = claim(variable.name);
  return tag;
}

}  // namespace glvet
