#include "interface.h"

namespace glvet::angle {
namespace {

constexpr size_t kMaxBytes = size_t{128} << 20;

sh::GLenum precision_of(const Variable& variable) {
  constexpr sh::GLenum kLowFloat = 0x8DF0;
  constexpr sh::GLenum kLowInt = 0x8DF3;
  const std::string_view type = variable.type();
  const bool has_none = variable.gl_type() == 0 || type.find("sampler") != std::string_view::npos;
  if (has_none || variable.precision() == Precision::None) return 0;
  const bool is_integer = type.starts_with('i') || type.starts_with('u');
  return (is_integer ? kLowInt : kLowFloat) + static_cast<sh::GLenum>(variable.precision()) - GLVET_LOWP;
}

sh::InterpolationType interpolation_of(const Variable& variable) {
  if (variable.interpolation() == Interpolation::Flat) return sh::INTERPOLATION_FLAT;
  if (variable.interpolation() == Interpolation::NoPerspective) return sh::INTERPOLATION_NOPERSPECTIVE;
  if (variable.sampling() == Sampling::Centroid) return sh::INTERPOLATION_CENTROID;
  return variable.sampling() == Sampling::Sample ? sh::INTERPOLATION_SAMPLE : sh::INTERPOLATION_SMOOTH;
}

class Describer {
 public:
  std::optional<Interface> describe(const Shader& shader) {
    add_list(shader, List::Attributes, interface_.attributes);
    add_list(shader, List::Uniforms, interface_.uniforms);
    add_list(shader, List::Varyings, interface_.varyings);
    add_list(shader, List::Outputs, interface_.outputs);
    for (const Variable& block : shader.variables(List::UniformBlocks)) add_block(block);
    if (bytes_ > kMaxBytes) return std::nullopt;
    return std::move(interface_);
  }

 private:
  void add_list(const Shader& shader, List which, std::vector<sh::ShaderVariable>& list) {
    for (const Variable& variable : shader.variables(which)) {
      // The driver supplies it: a host must neither bind it as an attribute nor pack it as a varying.
      if (variable.name() != "gl_ViewID_OVR") list.push_back(convert(variable, variable, false));
    }
  }

  void add_block(const Variable& from) {
    sh::InterfaceBlock& block = interface_.blocks.emplace_back();
    block.name = from.type();
    block.mappedName = from.mapped_type();
    block.instanceName = from.name();
    block.arraySize = from.is_array() ? from.size() : 0;
    block.staticUse = from.static_use();
    block.active = from.active();
    block.fields = convert_fields(from, from, false);
    interface_.names.try_emplace(block.name, block.mappedName);
    if (!block.instanceName.empty()) interface_.names.try_emplace(block.instanceName, from.mapped_name());
  }

  // The validator bounds the nesting of structs, and so this recursion.
  std::vector<sh::ShaderVariable> convert_fields(const Variable& owner, const Variable& whole, bool row_major) {
    std::vector<sh::ShaderVariable> fields;
    if (bytes_ > kMaxBytes) return fields;
    for (const Variable& field : owner.fields()) fields.push_back(convert(field, whole, row_major));
    return fields;
  }

  sh::ShaderVariable convert(const Variable& from, const Variable& whole, bool row_major) {
    sh::ShaderVariable variable(from.gl_type());
    variable.precision = precision_of(from);
    variable.name = from.name();
    variable.mappedName = from.mapped_name();
    if (from.is_array()) variable.arraySizes = {from.size()};
    variable.staticUse = whole.static_use();
    variable.active = whole.active();
    variable.isRowMajorLayout = row_major || from.row_major();
    variable.location = from.location();
    variable.index = from.blend_index();
    variable.interpolation = interpolation_of(whole);
    variable.isInvariant = whole.is_invariant();
    if (variable.type == 0) {
      variable.structOrBlockName = from.type();
      variable.mappedStructOrBlockName = from.mapped_type();
      variable.fields = convert_fields(from, whole, variable.isRowMajorLayout);
    }
    bytes_ += sizeof variable + variable.name.size() + variable.mappedName.size() + variable.structOrBlockName.size() +
              variable.mappedStructOrBlockName.size();
    if (!whole.is_builtin()) interface_.names.try_emplace(variable.name, variable.mappedName);
    return variable;
  }

  Interface interface_;
  size_t bytes_ = 0;
};

}  // namespace

std::optional<Interface> describe_interface(const Shader& shader) { return Describer().describe(shader); }

}  // namespace glvet::angle
