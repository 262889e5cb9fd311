// Interface blocks. A uniform block is as in GLSL ES. An `in` or `out` block with an instance name is a variable of a
// struct type until varyings.cpp splits it; the members of any other are variables from the start.
#include "desktop/checker.h"

namespace glvet::desktop {
namespace {

// Local if the block can't stand here, which it reports.
Storage block_storage(Context& context, const Stmt& block, const Qualifiers& qualifiers) {
  const bool is_vertex = context.shader.stage == Stage::Vertex;
  const NameId keyword = qualifiers.storage;
  if (!context.scopes.is_global()) {
    context.report(Diag::OnlyAtGlobalScope, block.where, {block.name()});
  } else if (keyword == known_name("uniform")) {
    if (!context.has(Trait::UniformBlocks)) context.require(Extension::UniformBuffers, keyword, qualifiers.where);
    if (block.other) context.require(Trait::InOutBlocks, "a block's instance name", context.tree[block.other].where);
    return Storage::Uniform;
  } else if (keyword != (is_vertex ? known_name("out") : known_name("in"))) {
    context.report(Diag::InterfaceType, block.where,
                   {"a block", is_vertex ? "other than 'uniform' or 'out' here" : "other than 'uniform' or 'in' here"});
  } else if (context.require(Trait::InOutBlocks, "an 'in' or 'out' block", block.where)) {
    return is_vertex ? Storage::Output : Storage::Input;
  }
  return Storage::Local;
}

void check_members(Context& context, const Stmt& block, const Struct& structure, NameId keyword) {
  const Tree& tree = context.tree;
  const bool is_uniform = keyword == known_name("uniform");
  uint32_t at = 0;
  for (const StmtId member : tree.chain(block.body)) {
    Qualifiers qualifiers = read_qualifiers(context, tree[member].step);
    for (uint32_t left = tree.chain(tree[member].body).count(); left > 0; --left) {
      context.desktop.members[structure.field(at++).index] = {qualifiers.interpolation, qualifiers.sampling,
                                                              qualifiers.states_interpolation,
                                                              static_cast<bool>(qualifiers.invariant)};
    }
    refuse_other_layouts(context, std::exchange(qualifiers.layout, {}),
                         is_uniform ? EnumSet{LayoutUse::MatrixOrder} : EnumSet<LayoutUse>{});
    if (qualifiers.storage == keyword) qualifiers.storage = {};
    if (!is_uniform) {
      qualifiers.has_interpolation = false;
      qualifiers.invariant = {};
    }
    refuse_qualifiers(context, qualifiers, "this block's member");
  }
}

// Only a block of another kind may have had the name. It is left free, as the block's instance or a member may take it.
void free_block_name(Context& context, const Stmt& block, Storage storage) {
  const bool is_new = context.desktop.blocks.emplace(block.name().index, storage).second;
  const Symbol earlier = context.scopes[block.name()];
  if (!is_new || (earlier.kind != Symbol::Kind::Block && context.scopes.is_taken_here(block.name()))) {
    context.report(Diag::Redefinition, block.where, {block.name()});
    context.report(Diag::NotePreviousDeclaration, earlier.where, {block.name()});
  } else {
    context.scopes.bind(block.name(), {});
  }
}

void declare_varyings(Context& context, const Stmt& block, const Struct& structure, Storage storage) {
  Tree& tree = context.tree;
  for (uint32_t at = 0; at < structure.field_count; ++at) {
    Variable member = as_varying(context, structure.field(at), storage);
    const NameId name = member.name;
    check_varying_type(context, member);
    if (block.other) continue;
    member.name = make_name(context, std::string(tree[block.name()]) + "." + std::string(tree[name]));
    const VariableId id = context.shader.globals.emplace_back(tree.add(member));
    context.declare(name, {Symbol::Kind::Variable, id.index, 0, member.where});
  }
}

}  // namespace

Variable as_varying(const Context& context, FieldId member, Storage storage) {
  const Field& field = context.tree[member];
  const MemberQualifiers& qualifiers = context.desktop.members.at(member.index);
  return {.name = field.name,
          .type = field.type,
          .where = field.where,
          .storage = storage,
          .precision = field.precision,
          .interpolation = qualifiers.interpolation,
          .sampling = qualifiers.sampling,
          .is_global = true,
          .is_invariant = qualifiers.is_invariant,
          .states_interpolation = qualifiers.states_interpolation};
}

void check_block(Context& context, const Stmt& block) {
  Tree& tree = context.tree;
  Qualifiers qualifiers = read_qualifiers(context, block.step);
  const Storage storage = block_storage(context, block, qualifiers);
  const bool is_uniform = storage == Storage::Uniform;
  const NameId keyword = std::exchange(qualifiers.storage, {});
  const Layout layout = std::exchange(qualifiers.layout, {});
  refuse_qualifiers(context, qualifiers, "a block");
  refuse_other_layouts(context, layout,
                       is_uniform ? EnumSet{LayoutUse::Packing, LayoutUse::MatrixOrder} : EnumSet<LayoutUse>{});

  const bool row_major = is_uniform && layout.row_major.value_or(context.state.blocks_are_row_major);
  context.desktop.is_in_block = true;
  const TypeId type = define_fields(context, block, {.is_block = is_uniform, .row_major = row_major});
  context.desktop.is_in_block = false;
  if (!type || storage == Storage::Local) return;
  Struct& structure = tree.types[tree[type].structure];
  structure.is_global = is_uniform;
  check_members(context, block, structure, keyword);

  if (block.name() == known_name("gl_PerVertex") && storage == Storage::Output) {
    redeclare_per_vertex(context, block, structure);
    // Nothing has this type, and the rule on names passes over it.
    structure.name = {};
    for (uint32_t at = 0; at < structure.field_count; ++at) tree.types[structure.field(at)].name = {};
    return;
  }
  free_block_name(context, block, storage);
  if (is_uniform) {
    structure.packing = layout.std140 ? layout.packing : context.desktop.default_packing;
    declare_block_instance(context, block, type, storage);
  } else {
    declare_varyings(context, block, structure, storage);
    if (block.other)
      context.desktop.block_names[declare_block_instance(context, block, type, storage).index] = block.name();
  }
  if (!context.scopes.is_taken_here(block.name()))
    context.scopes.bind(block.name(), {Symbol::Kind::Block, type.index, 0, block.where});
}

}  // namespace glvet::desktop
