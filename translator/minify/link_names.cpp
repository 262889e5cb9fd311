#include "minify/link_names.h"

#include "minify/short_names.h"

namespace glvet::minifier {
namespace {

// The first names are left to private variables and functions, which are mentioned more often.
constexpr uint32_t kPrivateRanks = 20;

}  // namespace

LinkNames::LinkNames(const ShaderInterface& vertex, const ShaderInterface& fragment) {
  for (const ShaderInterface* interface : {&vertex, &fragment}) {
    for (const InterfaceStruct& structure : interface->structs) {
      if (structure.name != "gl_DepthRangeParameters") add(types_, structure.name);
    }
  }
  for (const bool active : {true, false}) {
    for (const ShaderInterface* interface : {&vertex, &fragment}) add_variables(*interface, active);
  }
  // Most of a large block's members are never read.
  for (const ShaderInterface* interface : {&vertex, &fragment}) {
    for (const InterfaceVariable& block : interface->blocks) {
      for (const InterfaceVariable& member : interface->structs[block.structure].fields) add(variables_, member.name);
    }
  }
}

void LinkNames::add_variables(const ShaderInterface& interface, bool active) {
  for (const auto* list : {&interface.inputs, &interface.outputs, &interface.uniforms, &interface.blocks}) {
    for (const InterfaceVariable& variable : *list) {
      if (!variable.is_builtin && variable.active == active) add(variables_, variable.name);
    }
  }
}

void LinkNames::add(Table& table, const std::string& name) {
  const auto rank = static_cast<uint32_t>(kPrivateRanks + types_.size() + variables_.size());
  if (!name.empty()) table.try_emplace(name, short_name(rank));
}

std::string_view LinkNames::look_up(const Table& table, std::string_view name) {
  const auto found = table.find(name);
  return found == table.end() ? std::string_view() : found->second;
}

// A field may have any name but a type's.
std::string_view LinkNames::field(uint32_t position) {
  while (position >= fields_.size()) {
    const size_t rank = fields_.size() + (fields_.size() < kPrivateRanks ? 0 : types_.size());
    fields_.push_back(short_name(static_cast<uint32_t>(rank)));
  }
  return fields_[position];
}

void LinkNames::map_interface(ShaderInterface& interface) {
  for (auto* list : {&interface.inputs, &interface.outputs, &interface.uniforms, &interface.blocks}) {
    for (InterfaceVariable& listed : *list) {
      if (const std::string_view name = variable(listed.name); !name.empty()) listed.mapped_name = name;
    }
  }
  std::vector<bool> is_block(interface.structs.size());
  for (const InterfaceVariable& block : interface.blocks) is_block[block.structure] = true;
  for (size_t index = 0; index < interface.structs.size(); ++index) {
    InterfaceStruct& structure = interface.structs[index];
    if (structure.name == "gl_DepthRangeParameters") continue;
    structure.mapped_name = type(structure.name);
    for (uint32_t position = 0; InterfaceVariable & member : structure.fields) {
      member.mapped_name = is_block[index] ? variable(member.name) : field(position++);
    }
  }
}

}  // namespace glvet::minifier
