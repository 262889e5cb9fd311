#include "glsl/fragment_outputs.h"

#include <algorithm>
#include <utility>

#include "builder.h"
#include "passes/around_main.h"

namespace glvet {
namespace {

// `invariant gl_FragData;` is no use of it, and may stand beside a use of gl_FragColor.
void forget_unused_outputs(Shader& shader) {
  for (VariableId& id : shader.builtins) {
    if (shader.tree[id].storage == Storage::Output && !shader.tree[id].is_used) id = {};
  }
}

bool has_second_source(const Shader& shader) {
  return shader.builtin(BuiltinVariable::SecondaryFragColor) || shader.builtin(BuiltinVariable::SecondaryFragData);
}

uint32_t buffer_count(const Shader& shader) {
  const Environment& environment = *shader.environment;
  int32_t count = shader.extensions.has(Extension::DrawBuffers) ? environment.limit(Limit::DrawBuffers) : 1;
  if (has_second_source(shader)) count = std::min(count, environment.limit(Limit::DualSourceDrawBuffers));
  return static_cast<uint32_t>(std::max(count, 1));
}

// Makes the built-in `which` a plain global, and copies that into `count` elements of a new built-in array.
void copy_after_main(Shader& shader, BuiltinVariable which, NameId array_name, uint32_t count) {
  Tree& tree = shader.tree;
  const VariableId source = std::exchange(shader.builtins[static_cast<size_t>(which)], {});
  tree[source] = {
      .type = tree[source].type, .storage = Storage::Global, .precision = tree[source].precision, .is_global = true};
  shader.globals.push_back(source);

  const VariableId array = shader.instantiate(array_name);
  tree[array].type = tree.types.array_of(tree.types.without_array(tree[source].type), count);
  Builder build(tree);
  StmtList copies{};
  for (int32_t buffer = 0; std::cmp_less(buffer, count); ++buffer) {
    ExprId color = build.variable(source);
    if (tree.type_of(color).is_array()) color = build.index(color, build.constant(buffer));
    tree.append(copies,
                build.statement(build.assign(build.index(build.variable(array), build.constant(buffer)), color)));
  }
  run_after_main(shader, copies);
}

void copy_array_after_main(Shader& shader, BuiltinVariable which, uint32_t most) {
  const Variable& array = shader.tree[shader.builtin(which)];
  if (array.is_builtin()) copy_after_main(shader, which, array.name, std::min(most, shader.tree[array.type].length));
}

// The driver's own array has the driver's length, so it can't be an argument.
bool may_pass_frag_data(const Shader& shader) {
  const Tree& tree = shader.tree;
  const VariableId data = shader.builtin(BuiltinVariable::FragData);
  if (!data) return false;
  for (const FunctionId function : shader.functions) {
    for (const VariableId parameter : tree.parameters(function)) {
      if (tree[parameter].type == tree[data].type) return true;
    }
  }
  return false;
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
  forget_unused_outputs(shader);
  const uint32_t buffers = buffer_count(shader);
  if (shader.builtin(BuiltinVariable::FragColor) && buffers > 1 && !has_second_source(shader)) {
    copy_after_main(shader, BuiltinVariable::FragColor, known_name("gl_FragData"), buffers);
  } else if (!dialect.is_legacy() || may_pass_frag_data(shader)) {
    copy_array_after_main(shader, BuiltinVariable::FragData, buffers);
    copy_array_after_main(shader, BuiltinVariable::SecondaryFragData, UINT32_MAX);
  }
  if (dialect.is_legacy()) return;

  declare(shader, BuiltinVariable::FragColor, 0);
  declare(shader, BuiltinVariable::FragData, 0);
  declare(shader, BuiltinVariable::SecondaryFragColor, 1);
  declare(shader, BuiltinVariable::SecondaryFragData, 1);
  state_locations(shader, dialect);
}

}  // namespace glvet
