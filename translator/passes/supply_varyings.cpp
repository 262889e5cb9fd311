#include "passes/supply_varyings.h"

#include <algorithm>

#include "builder.h"

namespace glvet {
namespace {

bool is_unsupplied(const InterfaceVariable& input, const ShaderInterface& vertex) {
  return !input.is_builtin && input.static_use && !input.is_removed && input.type && input.array_length == 0 &&
         std::ranges::count(vertex.outputs, input.name, &InterfaceVariable::name) == 0;
}

}  // namespace

bool lacks_varyings(const ShaderInterface& vertex, const ShaderInterface& fragment) {
  return fragment.reads_unwritten_varyings && std::ranges::any_of(fragment.inputs, [&](const InterfaceVariable& input) {
           return is_unsupplied(input, vertex);
         });
}

void supply_varyings(Shader& vertex, ShaderInterface& interface, const ShaderInterface& fragment, Namer& names) {
  for (const InterfaceVariable& input : fragment.inputs) {
    if (!fragment.reads_unwritten_varyings || !is_unsupplied(input, interface)) continue;
    const VariableId id = vertex.tree.add(Variable{.name = vertex.tree.names.intern(input.name),
                                                   .type = input.type,
                                                   .storage = Storage::Output,
                                                   .precision = input.precision,
                                                   .is_global = true,
                                                   .is_used = true,
                                                   .is_written = true});
    vertex.globals.push_back(id);
    Builder build(vertex.tree);
    const ExprId zeroing = build.assign(build.variable(id), build.constant(input.type, Scalar{}));
    build.prepend(vertex.tree[vertex.functions.back()].body, build.list({build.statement(zeroing)}));
    // The list is in the order of the globals, and then has the built-ins.
    const auto builtins = std::ranges::find(interface.outputs, true, &InterfaceVariable::is_builtin);
    *interface.outputs.emplace(builtins) = {.name = input.name,
                                            .mapped_name = std::string(names.variable(id)),
                                            .type = input.type,
                                            .precision = input.precision,
                                            .static_use = true};
  }
}

}  // namespace glvet
