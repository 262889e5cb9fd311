// Mentions and redeclarations of the `gl_` variables.
#include <algorithm>

#include "check/declarations.h"
#include "check/expressions.h"
#include "desktop/checker.h"

namespace glvet {
namespace {

const BuiltinVariableInfo* find_row(const Context& context, NameId name) {
  for (const BuiltinVariableInfo& row : builtin_variables_named(name)) {
    if (row.availability.covers(context.shader.version, context.shader.stage)) return &row;
  }
  return nullptr;
}

uint32_t distance_limit(const Context& context, BuiltinVariable which) {
  const Limit limit = which == BuiltinVariable::ClipDistance ? Limit::ClipDistances : Limit::CullDistances;
  return static_cast<uint32_t>(std::max(context.environment().limit(limit), 0));
}

uint32_t& distances_used(Context& context, BuiltinVariable which) {
  return context.state.distances_used[which == BuiltinVariable::ClipDistance ? 0 : 1];
}

void redeclare_distances(Context& context, const BuiltinVariableInfo& row, const Variable& declared) {
  const Type& type = context.tree[declared.type];
  const bool is_plain = declared.interpolation == Interpolation::Smooth && declared.sampling == Sampling::Center;
  if (declared.storage != row.storage || !is_plain || type.element != kFloat) {
    context.report(Diag::BuiltinRedeclaration, declared.where,
                   {row.name, row.storage == Storage::Input ? "an 'in' array of float" : "an 'out' array of float"});
    return;
  }
  Variable& variable = context.tree[context.shader.instantiate(row)];
  if (variable.is_used || variable.is_invariant || context.tree[variable.type].length != 0) {
    context.report(Diag::LateRedeclaration, declared.where, {row.name});
  } else if (type.length > distance_limit(context, row.variable)) {
    context.report(Diag::TooManyDistances, declared.where,
                   {row.name, type.length, distance_limit(context, row.variable)});
  } else {
    variable.type = declared.type;
    distances_used(context, row.variable) = type.length;
    variable.where = declared.where;
    variable.is_invariant = declared.is_invariant;
  }
}

void redeclare_depth(Context& context, const BuiltinVariableInfo& row, const Variable& declared, const Layout& layout) {
  if (declared.storage != Storage::Output || declared.type != kFloat || layout.location >= 0) {
    context.report(Diag::BuiltinRedeclaration, declared.where, {row.name, "an 'out float' with no location"});
  } else if (context.state.frag_depth_was_redeclared ||
             context.tree[context.shader.builtin(row.variable)].is_invariant) {
    context.report(Diag::LateRedeclaration, declared.where, {row.name});
  }
  context.state.frag_depth_was_redeclared = true;
  context.shader.depth_layout = layout.depth;
}

}  // namespace

bool is_distance(BuiltinVariable which) {
  return which == BuiltinVariable::ClipDistance || which == BuiltinVariable::CullDistance;
}

VariableId find_builtin_variable(Context& context, NameId name, Location where) {
  const BuiltinVariableInfo* row = find_row(context, name);
  if (row == nullptr) {
    report_unknown_name(context, name, where, Wanted::Value);
    return {};
  }
  if (!context.require(row->availability.extension, name, where)) {
    context.scopes.bind(name, {.kind = Symbol::Kind::Unknown});
    return {};
  }
  if (kHasDesktop && row->is_state()) return desktop::state_variable(context, *row);
  if (row->storage != Storage::Const) return context.shader.instantiate(*row);
  const int64_t limit = row->limit == Limit::Count ? 1 : context.environment().limit(row->limit);
  const auto value = static_cast<int32_t>(std::min<int64_t>(limit * row->number / row->divisor, INT32_MAX));
  // Code that is ported from desktop GLSL can't ask for its constants.
  if (!context.is_desktop) context.shader.named_limits.add(row->limit);
  const bool is_kept = !context.is_desktop && context.environment().kept_limits.has(row->limit);
  return context.tree.add(Variable{.name = is_kept ? name : NameId{},
                                   .type = kInt,
                                   .value = context.tree.add_value(Scalar::of(value)),
                                   .storage = Storage::Const,
                                   .precision = row->precision,
                                   .takes_no_room = true,
                                   .asks_device = is_kept});
}

TypeId check_builtin_name(Context& context, ExprId id) {
  Expr& expr = context.tree[id];
  const VariableId found = find_builtin_variable(context, expr.name(), expr.where);
  if (!found) return {};
  Variable& variable = context.tree[found];
  if (variable.is_builtin() && !variable.is_used) context.facts.builtin_mentions.push_back({found, expr.where});
  if (!variable.where) variable.where = expr.where;
  if (is_distance(variable.builtin) && context.tree[variable.type].length == 0) context.unsized_mentions.push_back(id);
  return refer_to(context, expr, found);
}

uint32_t builtin_array_bound(Context& context, const Expr& array, uint32_t index) {
  const BuiltinVariable which = context.tree[array.variable()].builtin;
  if (which == BuiltinVariable::FragData && !context.is_enabled(Extension::DrawBuffers, array.where)) return 1;
  const uint32_t count = context.tree.types.index_count(array.type);
  if (count != 0) return count;
  const uint32_t limit = distance_limit(context, which);
  if (limit > 0)
    distances_used(context, which) = std::max(distances_used(context, which), std::min(index, limit - 1) + 1);
  return limit;
}

bool redeclare_builtin(Context& context, const Variable& declared, const Layout& layout) {
  const BuiltinVariableInfo* row = find_row(context, declared.name);
  if (row == nullptr || !context.has(Trait::InOutVariables)) return false;
  if (is_distance(row->variable)) {
    if (context.require(Extension::ClipCullDistance, row->name, declared.where) && declared.type) {
      redeclare_distances(context, *row, declared);
    }
    return true;
  }
  if (row->variable != BuiltinVariable::FragDepth) return false;
  if (context.require(Extension::ConservativeDepth, row->name, declared.where)) {
    redeclare_depth(context, *row, declared, layout);
  }
  return true;
}

// Without a redeclaration, the highest constant index sizes each array.
void size_distance_arrays(Context& context) {
  Tree& tree = context.tree;
  uint32_t total = 0;
  Location where{};
  for (const BuiltinVariable which : {BuiltinVariable::ClipDistance, BuiltinVariable::CullDistance}) {
    const VariableId id = context.shader.builtin(which);
    if (!id) continue;
    Variable& variable = tree[id];
    if (tree[variable.type].length == 0) variable.type = tree.types.array_of(kFloat, distances_used(context, which));
    total += tree[variable.type].length;
    where = variable.where;
    // Nothing reads or writes an array that is still unsized.
    if (tree[variable.type].length == 0) variable.type = tree.types.array_of(kFloat, 1);
  }
  const int32_t limit = context.environment().limit(Limit::CombinedClipAndCullDistances);
  const bool has_both =
      context.shader.builtin(BuiltinVariable::ClipDistance) && context.shader.builtin(BuiltinVariable::CullDistance);
  if (has_both && int64_t{total} > limit) {
    context.report(Diag::TooManyDistances, where, {"gl_ClipDistance with gl_CullDistance", total, limit});
  }

  for (const ExprId id : context.unsized_mentions) {
    Expr& mention = tree[id];
    const Variable& variable = tree[mention.variable()];
    if (mention.kind == ExprKind::Variable) {
      mention.type = variable.type;
    } else if (distances_used(context, variable.builtin) == 0) {
      context.report(Diag::UnsizedDistances, mention.where, {variable.name});
    } else {
      become_constant(mention, tree.add_value(Scalar{tree[variable.type].length}));
    }
  }
}

}  // namespace glvet
