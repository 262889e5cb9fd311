#include "check/declarations.h"

namespace glvet {
namespace {

enum class Role : uint8_t { Attribute, Varying, FragmentOutput };

Role role_of(const Context& context, Storage storage) {
  const bool is_vertex = context.shader.stage == Stage::Vertex;
  if (storage == Storage::Input) return is_vertex ? Role::Attribute : Role::Varying;
  return is_vertex ? Role::Varying : Role::FragmentOutput;
}

bool refuse(Context& context, Role role, std::string_view what, Location where) {
  const std::string_view subject = role == Role::Attribute ? "a vertex input"
                                   : role == Role::Varying ? "a varying"
                                                           : "a fragment output";
  context.report(Diag::InterfaceType, where, {subject, what});
  return false;
}

bool check_flat(Context& context, const Qualifiers& qualifiers, bool has_integer, Location where) {
  if (!has_integer || qualifiers.interpolation == Interpolation::Flat) return true;
  context.report(Diag::IntegerNeedsFlat, where);
  return false;
}

bool check_varying_struct(Context& context, const Qualifiers& qualifiers, const Struct& structure, Location where) {
  if (structure.nesting > 1 || structure.has_boolean_field || context.tree[structure.type].has_array) {
    return refuse(context, Role::Varying, "a struct that holds an array, a struct or a boolean", where);
  }
  return check_flat(context, qualifiers, structure.has_integer_field, where);
}

}  // namespace

bool check_interface_type(Context& context, const Qualifiers& qualifiers, Storage storage, TypeId type,
                          Location where) {
  const Tree& tree = context.tree;
  const Role role = role_of(context, storage);
  const Type& element = tree[tree.types.without_array(type)];
  if (element.base == Base::Bool) return refuse(context, role, "a boolean", where);
  if (!context.has(Trait::InOutVariables))
    return !element.is_integer() || refuse(context, role, "an integer in ES 1.00", where);
  if (role == Role::Attribute) return !tree[type].is_array() || refuse(context, role, "an array", where);
  if (role == Role::FragmentOutput) return !element.is_matrix() || refuse(context, role, "a matrix", where);
  if (!element.is_struct()) return check_flat(context, qualifiers, element.is_integer(), where);
  if (tree[type].is_array()) return refuse(context, role, "an array of structs", where);
  return check_varying_struct(context, qualifiers, tree[element.structure], where);
}

bool check_interface_variable(Context& context, const Variable& variable) {
  const Tree& tree = context.tree;
  const Role role = role_of(context, variable.storage);
  const bool is_array = tree[variable.type].is_array();
  if (role == Role::Attribute && is_array) return refuse(context, role, "an array", variable.where);
  if (!tree[tree.types.without_array(variable.type)].is_struct()) return true;
  if (role != Role::Varying || !context.has(Trait::InOutVariables))
    return refuse(context, role, "a struct", variable.where);
  return !is_array || refuse(context, role, "an array of structs", variable.where);
}

}  // namespace glvet
