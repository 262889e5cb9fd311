// Leaves a fragment shader's outputs as its target has them.
//   gl_FragColor and gl_FragData are built-ins again in GLSL 1.20, and stay ordinary outputs elsewhere.
//   gl_FragColor goes to every draw buffer if the shader enables GL_ARB_draw_buffers.
//   An output with an index that is not constant, which WebGL 2 refuses, is copied from a plain global.
#include <algorithm>
#include <set>

#include "around_main.h"
#include "builder.h"
#include "desktop/steps.h"
#include "walk.h"

namespace glvet::desktop {
namespace {

void restore_builtin(const Translation& translation, NameId name, BuiltinVariable which) {
  Shader& shader = translation.shader;
  const VariableId id = global_named(shader, name);
  if (!id) return;
  std::erase(shader.globals, id);
  shader.tree[id].builtin = which;
  shader.tree[id].location = -1;
  shader.builtins[static_cast<size_t>(which)] = id;
  if (which == BuiltinVariable::FragData) shader.extensions.add(Extension::DrawBuffers);
  listed_as(translation.interface.outputs, shader.tree[name])->is_builtin = true;
}

// Makes `slot` a new output of this type, and adds to `copies` what fills it from the old one.
void copy_output(Shader& shader, VariableId& slot, TypeId type, StmtList& copies) {
  Tree& tree = shader.tree;
  Builder build(tree);
  const VariableId source = slot;
  slot = tree.add(Variable(tree[source]));
  tree[slot].type = type;
  tree[slot].is_written = true;
  make_private(tree[source]);
  const auto element = [&](VariableId id, uint32_t at) {
    const ExprId whole = build.variable(id);
    return tree.type_of(whole).is_array() ? build.index(whole, build.constant(static_cast<int32_t>(at))) : whole;
  };
  for (uint32_t at = 0; at < std::max(tree[type].length, 1U); ++at) {
    tree.append(copies, build.statement(build.assign(element(slot, at), element(source, at))));
  }
}

std::set<uint32_t> freely_indexed_variables(const Shader& shader) {
  const Tree& tree = shader.tree;
  std::set<uint32_t> found;
  for (const FunctionId function : shader.functions) {
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      if (tree[id].kind != ExprKind::Index || tree[tree.operand(id, 1)].kind == ExprKind::Constant) return;
      ExprId base = tree[id].first;
      while (tree[base].kind == ExprKind::Comma) base = tree.operand(base, 1);
      if (tree[base].kind == ExprKind::Variable) found.insert(tree[base].payload);
    });
  }
  return found;
}

}  // namespace

void port_fragment_outputs(const Translation& translation, bool has_many_buffers) {
  Shader& shader = translation.shader;
  Tree& tree = shader.tree;
  const bool has_declared_outputs = shader.has(Trait::DeclaredOutputs);
  const auto buffers = static_cast<uint32_t>(shader.environment->limit(Limit::DrawBuffers));
  const std::set<uint32_t> indexed = freely_indexed_variables(shader);
  std::vector<VariableId> sources;
  std::vector<VariableId> outputs;
  StmtList copies{};
  for (VariableId& id : shader.globals) {
    if (tree[id].storage != Storage::Output) continue;
    TypeId type = tree[id].type;
    if (tree[id].name == known_name("gl_FragColor") && has_many_buffers && has_declared_outputs && buffers > 1) {
      type = tree.types.array_of(type, buffers);
      listed_as(translation.interface.outputs, "gl_FragColor")->array_length = buffers;
    }
    if (type != tree[id].type || indexed.contains(id.index)) {
      sources.push_back(id);
      copy_output(shader, id, type, copies);
    }
    outputs.push_back(id);
  }
  shader.globals.insert(shader.globals.end(), sources.begin(), sources.end());
  run_after_main(shader, copies);

  if (!has_declared_outputs) {
    restore_builtin(translation, known_name("gl_FragColor"), BuiltinVariable::FragColor);
    restore_builtin(translation, known_name("gl_FragData"), BuiltinVariable::FragData);
  }
  // A lone output is at 0 anyway, and a stated location takes an extension before GLSL 3.30.
  if (outputs.size() == 1 && tree[outputs[0]].location == 0 && tree[outputs[0]].blend_index < 0)
    tree[outputs[0]].location = -1;
  for (const VariableId id : outputs) {
    if (tree[id].blend_index == 0 && !shader.extensions.has(Extension::BlendFuncExtended)) tree[id].blend_index = -1;
  }
}

}  // namespace glvet::desktop
