#include "desktop/shipping.h"

#include <map>
#include <set>
#include <vector>

#include "builder.h"
#include "desktop/spelling.h"
#include "walk.h"

namespace glvet::desktop {
namespace {

// Gives the names that are then declared outside functions.
std::set<uint32_t> rename_for_webgl(Shader& shader) {
  Tree& tree = shader.tree;
  std::set<uint32_t> global_names;
  const auto rename = [&](NameId& name, bool is_global) {
    if (!name || !tree.work.spend(kKnownNames.size() / 16 + tree[name].size())) return;
    name = shader.make_name(as_webgl_identifier(tree[name]));
    if (is_global) global_names.insert(name.index);
  };
  for (const VariableId id : shader.globals) {
    Variable& variable = tree[id];
    // Only desktop GLSL lets an instance have its block's name, and no host knows an instance by name.
    const Struct& block = tree.types.struct_of(tree.types.without_array(variable.type));
    if (block.is_block && variable.name == block.name)
      variable.name = shader.make_name(std::string(tree[block.name]) + ".");
    if (variable.is_interface()) rename(variable.name, true);
  }
  for (StructId id{1}; id.index < tree.types.struct_count(); ++id.index) {
    Struct& structure = tree.types[id];
    if (structure.is_builtin) continue;
    rename(structure.name, structure.is_global);
    for (uint32_t at = 0; at < structure.field_count; ++at)
      rename(tree.types[structure.field(at)].name, structure.is_block);
  }
  return global_names;
}

// A texel offset must stay a constant, so the helper holds it.
FunctionId make_caller(Tree& tree, ExprId call, ExprId offset) {
  Builder build(tree);
  std::vector<VariableId> parameters;
  ExprList arguments{};
  for (const ExprId argument : tree.operands(call)) {
    if (argument == offset) {
      const ExprId literal = build.constant(tree[offset].type, Scalar{});
      tree[literal].value =
          tree[offset].kind == ExprKind::Variable ? tree[tree[offset].variable()].value : tree[offset].value;
      tree.append(arguments, literal);
      continue;
    }
    const BuiltinOverload& overload = info(tree[call].builtin());
    const bool is_out = overload.role == ParameterRole::Out && parameters.size() == overload.role_position;
    parameters.push_back(
        build.temporary(tree[argument].type, Precision::High, is_out ? Storage::OutParam : Storage::InParam));
    tree.append(arguments, build.variable(parameters.back()));
  }
  const ExprId inner = tree.detach(call);
  tree[inner].first = arguments.first;
  return build.function(tree[call].type, Precision::High, parameters,
                        build.block({build.jump(StmtKind::Return, inner)}));
}

void call_past_hiding_names(Shader& shader, const std::set<uint32_t>& global_names) {
  Tree& tree = shader.tree;
  Builder build(tree);
  std::map<uint32_t, FunctionId> shared_callers;  // by overload
  std::vector<FunctionId> callers;
  for (const FunctionId function : shader.functions) {
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      if (!callers.empty() && !tree[id].value) build.refresh(id);
      if (tree[id].kind != ExprKind::BuiltinCall || !global_names.contains(info(tree[id].builtin()).name.index)) return;
      const BuiltinOverload& overload = info(tree[id].builtin());
      const ExprId offset =
          overload.role == ParameterRole::Offset ? tree.operand(id, overload.role_position) : ExprId{};
      FunctionId& caller = shared_callers[tree[id].payload];
      if (!caller || offset) caller = callers.emplace_back(make_caller(tree, id, offset));
      ExprList arguments{};
      for (ExprId argument = tree[id].first, next{}; argument; argument = next) {
        next = tree[argument].next;
        if (argument != offset) tree.append(arguments, argument);
      }
      build.replace(id, build.call(caller, arguments));
    });
  }
  shader.functions.insert(shader.functions.begin(), callers.begin(), callers.end());
  shader.early_function_count = static_cast<uint32_t>(callers.size());
}

}  // namespace

void prepare_to_ship(Shader& shader) {
  shader.default_precisions[kFloat.index] = shader.default_precisions[kInt.index] = Precision::High;
  call_past_hiding_names(shader, rename_for_webgl(shader));
}

void map_to_shipped_names(ShaderInterface& interface) {
  const auto map = [](InterfaceVariable& variable) {
    if (!variable.is_builtin) variable.mapped_name = as_webgl_identifier(variable.name);
  };
  for (auto* list : {&interface.inputs, &interface.outputs, &interface.uniforms, &interface.blocks}) {
    for (InterfaceVariable& variable : *list) map(variable);
  }
  for (InterfaceStruct& structure : interface.structs) {
    if (structure.name == "gl_DepthRangeParameters") continue;
    structure.mapped_name = as_webgl_identifier(structure.name);
    for (InterfaceVariable& field : structure.fields) map(field);
  }
}

}  // namespace glvet::desktop
