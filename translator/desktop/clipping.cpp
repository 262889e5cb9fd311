// Turns gl_ClipVertex into clip distances, on a target that has those.
//   after:  gl_ClipDistance[0] = dot(vertex, gl_ClipPlane[0]); ...  at the end of `main`
#include <algorithm>

#include "around_main.h"
#include "builder.h"
#include "desktop/steps.h"
#include "passes/private_copies.h"

namespace glvet::desktop {

void clip_by_distances(const Translation& translation) {
  Shader& shader = translation.shader;
  Tree& tree = shader.tree;
  if (!shader.builtin(BuiltinVariable::ClipVertex) || !shader.has(Trait::InOutVariables)) return;
  const bool clips = tree[shader.builtin(BuiltinVariable::ClipVertex)].is_written;
  const VariableId vertex = make_private(shader, BuiltinVariable::ClipVertex);
  if (!clips) return;

  const VariableId planes = global_named(shader, known_name("gl_ClipPlane"));
  const VariableId distances = shader.instantiate(known_name("gl_ClipDistance"));
  const auto most = static_cast<int32_t>(tree[tree[planes].type].length);
  const int32_t count = tree[distances].is_used
                            ? std::min(most, static_cast<int32_t>(tree[tree[distances].type].length))
                            : std::clamp(shader.environment->limit(Limit::ClipDistances), 1, most);
  if (!tree[distances].is_used) tree[distances].type = tree.types.array_of(kFloat, static_cast<uint32_t>(count));
  tree[distances].is_used = tree[distances].is_written = true;

  Builder build(tree);
  StmtList code{};
  for (int32_t at = 0; at < count; ++at) {
    const ExprId plane = build.index(build.variable(planes), build.constant(at));
    const ExprId distance = build.builtin(known_name("dot"), {build.variable(vertex), plane});
    tree.append(code,
                build.statement(build.assign(build.index(build.variable(distances), build.constant(at)), distance)));
  }
  run_after_main(shader, code);

  ShaderInterface& interface = translation.interface;
  std::erase_if(interface.outputs, [](const InterfaceVariable& output) { return output.name == "gl_ClipDistance"; });
  InterfaceVariable& listed = *listed_as(interface.outputs, "gl_ClipVertex");
  listed.name = "gl_ClipDistance";
  listed.type = kFloat;
  listed.array_length = tree[tree[distances].type].length;
  listed.active = listed_as(interface.uniforms, "gl_ClipPlane")->active = true;
}

}  // namespace glvet::desktop
