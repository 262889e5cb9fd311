// Structs and uniform blocks: both are lists of fields.
#include <algorithm>

#include "check/declarations.h"
#include "check/expressions.h"
#include "desktop/checker.h"
#include "rules/rules.h"
#include "syntax/syntax_builder.h"

namespace glvet {
namespace {

void check_member_qualifiers(Context& context, Qualifiers qualifiers, bool in_block) {
  if (in_block) {
    // Browsers ignore a member's location.
    refuse_other_layouts(context, qualifiers.layout, {LayoutUse::MatrixOrder, LayoutUse::Location});
    qualifiers.layout = {};
    if (qualifiers.storage == known_name("uniform")) qualifiers.storage = {};
  }
  refuse_qualifiers(context, qualifiers, in_block ? "a block's member" : "a struct's field");
}

void add_fields(Context& context, const Stmt& member, const Struct& structure) {
  Tree& tree = context.tree;
  const Qualifiers qualifiers = read_qualifiers(context, member.step);
  const bool is_desktop_block = context.desktop.is_in_block;
  if (!is_desktop_block) check_member_qualifiers(context, qualifiers, structure.is_block);
  SpecifiedType specified{};
  if (tree[element_syntax(tree, member.expr)].kind == ExprKind::Definition) {
    context.report(Diag::EmbeddedStruct, member.where);
  } else {
    specified = specify_type(context, member.expr, qualifiers.precision);
  }
  if ((structure.is_block || is_desktop_block) && tree[specified.type].has_sampler)
    specified.type = context.report(Diag::SamplerInBlock, member.where);

  for (const StmtId id : tree.chain(member.body)) {
    const Stmt& declarator = tree[id];
    tree.types.add_field({.name = declarator.name(),
                          .type = require_complete(context, apply_brackets(context, specified.type, declarator),
                                                   declarator, is_desktop_block),
                          .where = declarator.where,
                          .precision = specified.precision,
                          .row_major = qualifiers.layout.row_major.value_or(structure.row_major)});
  }
}

std::span<const FieldId> sorted_fields(const Context& context, const Struct& structure) {
  return std::span(context.fields_by_name).subspan(structure.first_field.index, structure.field_count);
}

void index_fields(Context& context, const Struct& structure) {
  const Tree& tree = context.tree;
  std::vector<FieldId>& index = context.fields_by_name;
  index.resize(structure.first_field.index);
  for (uint32_t at = 0; at < structure.field_count; ++at) index.push_back(structure.field(at));
  const auto key = [&](FieldId id) { return uint64_t{tree[id].name.index} << 32 | id.index; };
  std::sort(index.begin() + structure.first_field.index, index.end(),
            [&](FieldId a, FieldId b) { return key(a) < key(b); });

  FieldId previous{};
  for (const FieldId id : sorted_fields(context, structure)) {
    if (tree[id].name == tree[previous].name) {
      context.report(Diag::Redefinition, tree[id].where, {tree[id].name});
      context.report(Diag::NotePreviousDeclaration, tree[previous].where, {tree[id].name});
    }
    previous = id;
  }
}

// Each becomes a plain mention of its type, so that the outer struct's fields are consecutive.
void define_embedded_structs(Context& context, const Stmt& definition) {
  Tree& tree = context.tree;
  if (++context.state.depth > context.max_depth()) context.refuse_depth(definition.where);
  for (const StmtId member : tree.chain(definition.body)) {
    Expr& type = tree[element_syntax(tree, tree[member].expr)];
    if (type.kind != ExprKind::Definition || context.state.depth_was_refused) continue;
    type.type = define_struct(context, tree[type.definition()]);
    type.kind = ExprKind::TypeName;
  }
  --context.state.depth;
}

void declare_members(Context& context, VariableId block, const Struct& structure) {
  for (uint32_t at = 0; at < structure.field_count; ++at) {
    const Field& field = context.tree[structure.field(at)];
    // A repeat within the block was reported already.
    if (find_field(context, structure.type, field.name) != structure.field(at)) continue;
    context.declare(field.name, {Symbol::Kind::BlockMember, block.index, at, field.where});
  }
}

}  // namespace

TypeId close_struct(Context& context, Struct structure) {
  Types& types = context.tree.types;
  structure.field_count = types.field_count() - structure.first_field.index;
  index_fields(context, structure);
  const TypeId type = types.add_struct(structure);
  return check_struct_shape(context, types.struct_of(type)) ? type : TypeId{};
}

TypeId define_fields(Context& context, const Stmt& definition, Struct structure) {
  Types& types = context.tree.types;
  // An array's size may mention gl_DepthRange, whose fields must not land among these.
  context.shader.depth_range_type();
  if (context.has(Trait::EmbeddedStructs) && !structure.is_block) define_embedded_structs(context, definition);
  structure.name = definition.name();
  structure.where = definition.where;
  structure.is_global = context.scopes.is_global();
  structure.first_field = FieldId{types.field_count()};
  for (const StmtId member : context.tree.chain(definition.body)) add_fields(context, context.tree[member], structure);
  return close_struct(context, structure);
}

FieldId find_field(const Context& context, TypeId type, NameId name) {
  const Tree& tree = context.tree;
  const Struct& structure = tree.types.struct_of(type);
  constexpr uint32_t kFewFields = 8;
  if (structure.field_count <= kFewFields) {
    for (uint32_t at = 0; at < structure.field_count; ++at) {
      if (tree[structure.field(at)].name == name) return structure.field(at);
    }
    return {};
  }
  const std::span<const FieldId> sorted = sorted_fields(context, structure);
  const auto found = std::ranges::lower_bound(sorted, name.index, {}, [&](FieldId id) { return tree[id].name.index; });
  return found != sorted.end() && tree[*found].name == name ? *found : FieldId{};
}

TypeId define_struct(Context& context, const Stmt& definition) {
  const TypeId type = define_fields(context, definition, {});
  if (definition.name()) context.declare(definition.name(), {Symbol::Kind::Type, type.index, 0, definition.where});
  return type;
}

void check_interface_block(Context& context, const Stmt& block) {
  if (kHasDesktop && context.is_desktop) return desktop::check_block(context, block);
  Qualifiers qualifiers = read_qualifiers(context, block.step);
  const Layout layout = qualifiers.layout;
  context.require(Trait::UniformBlocks, "a uniform block", block.where);
  if (qualifiers.storage != known_name("uniform")) {
    context.report(Diag::BlockNotUniform, block.where);
  } else if (!context.scopes.is_global()) {
    context.report(Diag::OnlyAtGlobalScope, qualifiers.where, {qualifiers.storage});
  }
  qualifiers.storage = {};
  qualifiers.layout = {};
  refuse_qualifiers(context, qualifiers, "a uniform block");
  refuse_other_layouts(context, layout, {LayoutUse::Packing, LayoutUse::MatrixOrder});

  const bool row_major = layout.row_major.value_or(context.state.blocks_are_row_major);
  const TypeId type = define_fields(context, block, {.is_block = true, .row_major = row_major});
  context.declare(block.name(), {Symbol::Kind::Block, type.index, 0, block.where});
  declare_block_instance(context, block, type, Storage::Uniform);
}

VariableId declare_block_instance(Context& context, const Stmt& block, TypeId type, Storage storage) {
  Tree& tree = context.tree;
  const Stmt& instance = tree[block.other];
  const VariableId id =
      tree.add(Variable{.name = instance.name(),
                        .type = require_complete(context, apply_brackets(context, type, instance), instance),
                        .where = block.other ? instance.where : block.where,
                        .storage = storage,
                        .is_global = true});
  context.shader.globals.push_back(id);
  if (block.other) {
    context.declare(instance.name(), {Symbol::Kind::Variable, id.index, 0, instance.where});
  } else {
    declare_members(context, id, tree.types.struct_of(type));
  }
  return id;
}

}  // namespace glvet
