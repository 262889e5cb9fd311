#include "glsl/fragment_outputs.h"

#include <algorithm>

#include "passes/private_copies.h"

namespace glvet {
namespace {

bool has_second_source(const Shader& shader) {
  return shader.builtin(BuiltinVariable::SecondaryFragColor) || shader.builtin(BuiltinVariable::SecondaryFragData);
}

uint32_t buffer_count(const Shader& shader) {
  const Environment& environment = *shader.environment;
  int32_t count = shader.extensions.has(Extension::DrawBuffers) ? environment.limit(Limit::DrawBuffers) : 1;
  if (has_second_source(shader)) count = std::min(count, environment.limit(Limit::DualSourceDrawBuffers));
  return static_cast<uint32_t>(std::max(count, 1));
}

// A declared output takes only constant indices, and glslang holds the built-in arrays to that too.
void copy_array_after_main(Shader& shader, Dialect dialect, BuiltinVariable which, uint32_t most) {
  const VariableId id = shader.builtin(which);
  if (!id || (dialect.is_legacy() && !is_used_beyond_constant_indices(shader, id))) return;
  const Variable& array = shader.tree[id];
  copy_out_after_main(shader, which, array.name, std::min(most, shader.tree[array.type].length));
}

void declare(Shader& shader, BuiltinVariable which, int8_t blend_index) {
  const VariableId id = shader.builtin(which);
  if (!id) return;
  shader.tree[id].blend_index = blend_index;
  shader.globals.push_back(id);
}

// Only a lone output, or one for each source, may have come without a location.
void state_locations(Shader& shader, Dialect dialect) {
  Tree& tree = shader.tree;
  const bool is_blended = std::ranges::any_of(shader.globals, [&](VariableId id) { return tree[id].blend_index > 0; });
  if (dialect.is_desktop_below(330) && !is_blended) return;
  for (const VariableId id : shader.globals) {
    if (tree[id].storage == Storage::Output) tree[id].location = std::max(tree[id].location, 0);
  }
}

}  // namespace

void place_fragment_outputs(Shader& shader, Dialect dialect) {
  const uint32_t buffers = buffer_count(shader);
  if (shader.builtin(BuiltinVariable::FragColor) && buffers > 1 && !has_second_source(shader)) {
    copy_out_after_main(shader, BuiltinVariable::FragColor, known_name("gl_FragData"), buffers);
  } else {
    copy_array_after_main(shader, dialect, BuiltinVariable::FragData, buffers);
    copy_array_after_main(shader, dialect, BuiltinVariable::SecondaryFragData, UINT32_MAX);
  }
  if (dialect.is_legacy()) return;

  declare(shader, BuiltinVariable::FragColor, 0);
  declare(shader, BuiltinVariable::FragData, 0);
  declare(shader, BuiltinVariable::SecondaryFragColor, 1);
  declare(shader, BuiltinVariable::SecondaryFragData, 1);
  state_locations(shader, dialect);
}

}  // namespace glvet
