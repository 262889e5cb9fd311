// Redeclarations of built-in variables, which give a size, an interpolation or a layout, and of gl_PerVertex.
#include "desktop/checker.h"

namespace glvet::desktop {
namespace {

bool is_color(NameId name, Stage stage) {
  if (stage == Stage::Fragment) return name == known_name("gl_Color") || name == known_name("gl_SecondaryColor");
  return name == known_name("gl_FrontColor") || name == known_name("gl_BackColor") ||
         name == known_name("gl_FrontSecondaryColor") || name == known_name("gl_BackSecondaryColor");
}

void refuse_redeclaration(Context& context, const Variable& declared, std::string_view how) {
  context.report(Diag::NotRedeclarable, declared.where, {declared.name, how});
}

void take_qualifiers(Variable& variable, const Variable& declared) {
  variable.interpolation = declared.interpolation;
  variable.states_interpolation = declared.states_interpolation;
  variable.sampling = declared.sampling;
}

void redeclare_frag_coord(Context& context, const Variable& variable, const Variable& declared, const Layout& layout) {
  const bool is_repeat = context.desktop.redeclared.contains(declared.name.index);
  if (!context.require(Trait::FragCoordLayouts, "redeclaring gl_FragCoord", declared.where)) return;
  if (!is_repeat && variable.is_used) refuse_redeclaration(context, declared, "after its first use");
  if (is_repeat && (layout.origin_upper_left != context.shader.origin_upper_left ||
                    layout.pixel_center_integer != context.desktop.has_integer_pixel_centers)) {
    refuse_redeclaration(context, declared, "again with another layout");
  }
  context.shader.origin_upper_left = layout.origin_upper_left;
  context.desktop.has_integer_pixel_centers = layout.pixel_center_integer;
}

// None after a refusal.
VariableId matching_builtin(Context& context, const Variable& declared) {
  const Tree& tree = context.tree;
  const VariableId id = builtin_named(context, declared.name);
  if (!declared.type) return {};
  if (!id) {
    context.report(Diag::ReservedPrefix, declared.where, {"gl_"});
  } else if (tree[id].storage != declared.storage) {
    refuse_redeclaration(context, declared, "with another storage qualifier");
  } else if (tree[tree[id].type].is_array() ? tree[tree[id].type].element != tree[declared.type].element
                                            : tree[id].type != declared.type) {
    refuse_redeclaration(context, declared, "with another type");
  } else {
    return id;
  }
  return {};
}

void apply_redeclaration(Context& context, VariableId id, const Variable& declared) {
  Variable& variable = context.tree[id];
  if (context.tree[variable.type].is_array() && !resize_array(context, id, declared)) {
    refuse_redeclaration(context, declared, "once it has a size");
  }
  if (is_color(declared.name, context.shader.stage)) take_qualifiers(variable, declared);
  variable.is_invariant |= declared.is_invariant;
  variable.where = declared.where;
  context.desktop.redeclared.insert(declared.name.index);
}

// The built-in outputs that the source has mentioned so far.
template <typename Visit>
void for_each_builtin_output(const Context& context, Visit&& visit) {
  for (const VariableId id : context.shader.builtins) {
    if (context.tree[id].storage == Storage::Output) visit(context.tree[id]);
  }
  for (const auto& [name, id] : context.desktop.state_variables) {
    if (context.tree[id].storage == Storage::Output) visit(context.tree[id]);
  }
}

}  // namespace

void check_redeclaration(Context& context, const Variable& declared, const Layout& layout) {
  const VariableId id = matching_builtin(context, declared);
  if (!id) return;
  const Variable& variable = context.tree[id];
  const bool is_unsized = context.tree[variable.type].is_array() && context.tree[variable.type].length == 0;
  if (context.desktop.has_per_vertex) return refuse_redeclaration(context, declared, "outside gl_PerVertex");
  if (variable.builtin == BuiltinVariable::FragCoord) {
    redeclare_frag_coord(context, variable, declared, layout);
  } else if (is_color(declared.name, context.shader.stage)) {
    context.require(Trait::InOutVariables, "redeclaring a colour", declared.where);
  } else if (!is_unsized) {
    return refuse_redeclaration(context, declared, "here");
  }
  apply_redeclaration(context, id, declared);
}

void redeclare_per_vertex(Context& context, const Stmt& block, const Struct& members) {
  const Tree& tree = context.tree;
  bool is_late = std::exchange(context.desktop.has_per_vertex, true);
  for_each_builtin_output(context, [&](const Variable& output) {
    is_late |= output.is_used || context.desktop.redeclared.contains(output.name.index);
  });
  if (is_late || block.other) {
    context.report(Diag::NotRedeclarable, block.where,
                   {block.name(), is_late ? "after a use or a redeclaration of a member" : "with an instance name"});
    return;
  }
  for (uint32_t at = 0; at < members.field_count; ++at) {
    const Field& field = tree[members.field(at)];
    const Variable declared = as_varying(context, members.field(at), Storage::Output);
    if (word(field.name).variable_count == 0) {
      refuse_redeclaration(context, declared, "in gl_PerVertex, which has no such member");
    } else if (const VariableId id = matching_builtin(context, declared)) {
      apply_redeclaration(context, id, declared);
    }
  }
}

void check_per_vertex_uses(Context& context) {
  if (!context.desktop.has_per_vertex) return;
  for_each_builtin_output(context, [&](const Variable& output) {
    if (output.is_used && !context.desktop.redeclared.contains(output.name.index)) {
      context.report(Diag::LeftOutOfPerVertex, output.where, {output.name});
    }
  });
}

}  // namespace glvet::desktop
