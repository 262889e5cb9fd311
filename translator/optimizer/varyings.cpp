#include "optimizer/varyings.h"

#include <set>
#include <string_view>

namespace glvet {

bool mark_unread_varyings(std::span<InterfaceVariable> outputs, const ShaderInterface& fragment,
                          std::span<const std::string> captured) {
  std::set<std::string_view> wanted;
  for (const std::string_view name : captured) wanted.insert(name.substr(0, name.find_first_of(".[")));
  // The fragment shader's code declares these, and a driver may ask for a match even if they are inactive.
  for (const InterfaceVariable& input : fragment.inputs) {
    if (input.static_use && !input.is_removed) wanted.insert(input.name);
  }
  bool has_any = false;
  for (InterfaceVariable& output : outputs) {
    output.is_removed = !output.is_builtin && !wanted.contains(output.name);
    has_any |= output.is_removed;
  }
  return has_any;
}

void demote_unread_varyings(Shader& vertex, const ShaderInterface& interface) {
  // The list is in the order of the globals.
  auto listed = interface.outputs.begin();
  for (const VariableId id : vertex.globals) {
    Variable& variable = vertex.tree[id];
    if (variable.storage != Storage::Output || variable.is_builtin() || !listed++->is_removed) continue;
    variable.storage = Storage::Global;
    variable.interpolation = {};
    variable.sampling = {};
    variable.is_invariant = false;
  }
}

}  // namespace glvet
