// The rules that are judged once the whole shader is checked. Like those in rules/, they pass over what has no type.
#include "rules/rules.h"

#include "desktop/checker.h"

namespace glvet::desktop {
namespace {

void check_declared_name(Context& context, NameId name, Location where) {
  const std::string_view text = context.tree[name];
  if (text.starts_with("gl_")) context.report(Diag::ReservedPrefix, where, {"gl_"});
  if (name == known_name("packed") || (name == known_name("row_major") && context.has(Trait::InOutVariables))) {
    context.report(Diag::ReservedWord, where, {name});
  }
}

void check_declared_names(Context& context) {
  const Tree& tree = context.tree;
  for (VariableId id{1}; id.index < tree.variables.size(); ++id.index) {
    const Variable& variable = tree[id];
    const bool is_own = word(variable.name).variable_count == 0 || mentioned_state(context, variable.name) != id;
    if (!variable.is_builtin() && is_own) check_declared_name(context, variable.name, variable.where);
  }
  for (FunctionId id{1}; id.index < tree.functions.size(); ++id.index)
    check_declared_name(context, tree[id].name, tree[id].where);
  for (StructId id{1}; id.index < tree.types.struct_count(); ++id.index) {
    if (tree[id].where) check_declared_name(context, tree[id].name, tree[id].where);
  }
  for (FieldId id{1}; id.index < tree.types.field_count(); ++id.index)
    check_declared_name(context, tree[id].name, tree[id].where);
}

void check_parameters(Context& context) {
  const Tree& tree = context.tree;
  for (FunctionId function{1}; function.index < tree.functions.size(); ++function.index) {
    if (!tree[function].name) continue;
    for (const VariableId id : tree.parameters(function)) {
      const Variable& parameter = tree[id];
      const Type& type = tree[parameter.type];
      if (!parameter.name && tree[function].body) context.report(Diag::UnnamedParameter, parameter.where);
      if (!parameter.is_copied_out()) continue;
      if (type.has_sampler) context.report(Diag::SamplerOutput, parameter.where);
      if (type.is_array()) context.require(Trait::WholeArrays, "an array as an output parameter", parameter.where);
    }
  }
}

void check_indices(Context& context) {
  const Tree& tree = context.tree;
  for (const Expr& access : context.facts.dynamic_indices) {
    const TypeId element = tree.type_of(access.first).element;
    if (tree[tree[access.first].next].value) continue;
    if (tree[element].is_sampler() && !context.has(Trait::LoopIndexedSamplers)) {
      context.report(Diag::IndexNotConstant, access.where,
                     {subject_of(context.tree, access.first), "an array of samplers"});
    } else if (tree.types.struct_of(element).is_block) {
      context.report(Diag::IndexNotConstant, access.where,
                     {subject_of(context.tree, access.first), "an array of uniform blocks"});
    }
  }
}

void check_sequences(Context& context) {
  const Tree& tree = context.tree;
  for (const Expr& expr : context.facts.sequences) {
    const bool is_select = expr.kind == ExprKind::Select;
    for (const ExprId operand : {expr.first, tree[expr.first].next}) {
      const TypeId type = tree[operand].type;
      const bool is_unsized = tree[type].is_array() && tree[type].length == 0;
      if (is_unsized || tree.types.struct_of(tree.types.without_array(type)).is_block ||
          (is_select && tree[type].has_sampler)) {
        context.report(Diag::OperandType, expr.where, {is_select ? "?:" : ",", type});
      } else if (is_select && tree[type].is_array()) {
        context.require(Trait::WholeArrays, "'?:' of arrays", expr.where);
      }
    }
  }
}

// A shader writes gl_FragColor, or gl_FragData, or outputs of its own.
void check_color_outputs(Context& context) {
  const Tree& tree = context.tree;
  const Variable* first = nullptr;
  for (const VariableId id : context.shader.globals) {
    const Variable& output = tree[id];
    if (output.storage != Storage::Output || !output.is_written) continue;
    if (first == nullptr) {
      first = &output;
    } else if (mentioned_state(context, output.name) || mentioned_state(context, first->name)) {
      context.report(Diag::MixedColorOutputs, output.where, {output.name, first->name});
      return;
    }
  }
}

}  // namespace

void check_rules(Context& context) {
  check_declared_names(context);
  check_parameters(context);
  check_indices(context);
  check_sequences(context);
  check_per_vertex_uses(context);
  if (context.shader.stage == Stage::Fragment) check_color_outputs(context);
  size_arrays_by_use(context);
  check_texel_offsets(context);
  check_variable_sizes(context);
  rename_structs(context);
}

}  // namespace glvet::desktop
