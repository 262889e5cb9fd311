#include "shader.h"

#include <algorithm>

#include "assertion.h"

namespace glvet {

void Shader::reset(Stage new_stage, const Environment& new_environment) {
  tree.reset();
  environment = &new_environment;
  stage = new_stage;
  version = kDefaultVersion;
  extensions = {};
  invariant_all = false;
  view_count = 0;
  depth_layout = DepthLayout::Unspecified;
  named_extensions = {};
  required_extensions = {};
  named_limits = {};
  default_precisions = {};
  length_formulas.clear();
  is_from_desktop = origin_upper_left = false;
  flaw = Flaw::None;
  early_function_count = 0;
  spellings_.clear();
  globals.clear();
  functions.clear();
  builtins = {};
  depth_range_type_ = {};
}

NameId Shader::make_name(std::string spelling) {
  return tree.names.intern(spellings_.emplace_front(std::move(spelling)));
}

TypeId Shader::depth_range_type() {
  if (!depth_range_type_) {
    const FieldId first{tree.types.field_count()};
    for (const NameId name : {known_name("near"), known_name("far"), known_name("diff")}) {
      tree.types.add_field({.name = name, .type = kFloat, .precision = Precision::High});
    }
    depth_range_type_ = tree.types.add_struct({.name = known_name("gl_DepthRangeParameters"),
                                               .first_field = first,
                                               .field_count = 3,
                                               .is_global = true,
                                               .is_builtin = true});
  }
  return depth_range_type_;
}

VariableId Shader::instantiate(const BuiltinVariableInfo& row) {
  VariableId& variable = builtins[static_cast<size_t>(row.variable)];
  if (variable) return variable;

  TypeId type = row.type ? row.type : depth_range_type();
  if (row.sizing == Sizing::ByShader) {
    type = tree.types.array_of(type, 0);
  } else if (row.variable == BuiltinVariable::FragData && environment->spec == Spec::WebGL2) {
    type = tree.types.array_of(type, 1);
  } else if (row.sizing != Sizing::NotArray) {
    const auto limit = static_cast<uint32_t>(std::max(environment->limit(row.limit), 1));
    type = tree.types.array_of(type, row.sizing == Sizing::BySamples ? (limit + 31) / 32 : limit);
  }
  variable = tree.add(Variable{.name = row.name,
                               .type = type,
                               .storage = row.storage,
                               .precision = row.precision,
                               .builtin = row.variable,
                               .is_global = true});
  return variable;
}

VariableId Shader::instantiate(NameId name) {
  for (const BuiltinVariableInfo& row : builtin_variables_named(name)) {
    if (row.availability.covers(version, stage)) return instantiate(row);
  }
  GLVET_UNREACHABLE();
}

}  // namespace glvet
