// Fixed-function state, and the colour outputs. Each is an ordinary global under its `gl_` name from its first mention.
#include <algorithm>

#include "builder.h"
#include "desktop/checker.h"

namespace glvet::desktop {
namespace {

void define_state_struct(Context& context, NameId name) {
  Types& types = context.tree.types;
  if (context.desktop.state_structs.contains(name.index)) return;
  Struct structure{.name = name, .first_field = FieldId{types.field_count()}, .is_global = true};
  for (const StateField& field : kStateFields) {
    if (field.structure == name)
      types.add_field({.name = field.name, .type = field.type, .precision = Precision::High});
  }
  const TypeId type = context.desktop.state_structs[name.index] = close_struct(context, structure);
  context.scopes.bind(name, {Symbol::Kind::Type, type.index});
}

ExprId mention(Context& context, NameId name, Location where) {
  const VariableId id = builtin_named(context, name);
  Variable& variable = context.tree[id];
  variable.is_used = true;
  if (!variable.where) variable.where = where;
  const ExprId expr = Builder(context.tree).variable(id);
  context.tree[expr].where = where;
  return expr;
}

}  // namespace

void define_state_structs(Context& context) {
  const Tree& tree = context.tree;
  constexpr NameId kDepthRange = known_name("gl_DepthRangeParameters");
  const bool has_state = context.has(Trait::Compatibility);
  for (ExprId id{1}; id.index < tree.exprs.size(); ++id.index) {
    const NameId name = tree[id].name();
    if (tree[id].kind != ExprKind::Name || name.index >= kKnownNames.size()) continue;
    if (name == kDepthRange && context.scopes[name].kind == Symbol::Kind::None) {
      context.scopes.bind(name, {Symbol::Kind::Type, context.shader.depth_range_type().index});
    } else if (has_state && word(name).variable_count > 0) {
      if (const NameId type = builtin_variables_named(name).front().structure) define_state_struct(context, type);
    } else if (has_state && tree[name].starts_with("gl_") &&
               std::ranges::count(kStateFields, name, &StateField::structure) > 0) {
      define_state_struct(context, name);
    }
  }
}

VariableId state_variable(Context& context, const BuiltinVariableInfo& row) {
  Tree& tree = context.tree;
  VariableId& id = context.desktop.state_variables[row.name.index];
  if (id) return id;
  // A redeclaration may be the only mention.
  if (row.structure) define_state_struct(context, row.structure);
  TypeId type = row.structure ? context.desktop.state_structs[row.structure.index] : row.type;
  if (row.sizing == Sizing::ByLimit) {
    type = tree.types.array_of(type, static_cast<uint32_t>(std::max(context.environment().limit(row.limit), 1)));
  } else if (row.sizing != Sizing::NotArray) {
    type = tree.types.array_of(type, row.sizing == Sizing::Fixed ? row.number : 0);
  }
  id = Builder(tree).temporary(type, Precision::High, row.storage);
  tree[id].name = row.name;
  tree[id].is_global = true;
  context.shader.globals.push_back(id);
  return id;
}

VariableId builtin_named(Context& context, NameId name) {
  for (const BuiltinVariableInfo& row : builtin_variables_named(name)) {
    if (!row.availability.covers(context.shader.version, context.shader.stage) || row.storage == Storage::Const)
      continue;
    return row.is_state() ? state_variable(context, row) : context.shader.instantiate(row);
  }
  return {};
}

VariableId mentioned_state(const Context& context, NameId name) {
  const auto found = context.desktop.state_variables.find(name.index);
  return found != context.desktop.state_variables.end() ? found->second : VariableId{};
}

TypeId expand_ftransform(Context& context, Expr& call) {
  const ExprId matrix = mention(context, known_name("gl_ModelViewProjectionMatrix"), call.where);
  const ExprId vertex = mention(context, known_name("gl_Vertex"), call.where);
  context.tree[matrix].next = vertex;
  call = {.kind = ExprKind::Binary,
          .op = Op::Multiply,
          .height = 1,
          .where = call.where,
          .first = matrix,
          .next = call.next};
  return context.tree[vertex].type;
}

}  // namespace glvet::desktop
