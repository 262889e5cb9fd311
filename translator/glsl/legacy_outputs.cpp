#include "glsl/legacy_outputs.h"

#include <array>

namespace glvet {

void spell_outputs_as_frag_data(Shader& shader, Namer& names, ShaderInterface& interface) {
  static constexpr std::array<std::string_view, 8> kElements = {"gl_FragData[0]", "gl_FragData[1]", "gl_FragData[2]",
                                                                "gl_FragData[3]", "gl_FragData[4]", "gl_FragData[5]",
                                                                "gl_FragData[6]", "gl_FragData[7]"};
  std::erase_if(shader.globals, [&](VariableId id) {
    const Variable& variable = shader.tree[id];
    const bool is_declared_output = variable.storage == Storage::Output && !variable.is_builtin();
    if (is_declared_output) names.spell_as(id, kElements.at(static_cast<size_t>(variable.location)));
    return is_declared_output;
  });
  for (InterfaceVariable& output : interface.outputs) {
    if (!output.is_builtin) output.mapped_name = kElements.at(static_cast<size_t>(output.location));
  }
}

}  // namespace glvet
