#include "glsl/printer.h"

#include <array>

#include "glsl/function_printer.h"
#include "glsl/global_printer.h"

namespace glvet {
namespace {

struct VariableNeed {
  BuiltinVariable variable;
  Capability capability;
};

constexpr std::array kVariableNeeds = {
    VariableNeed{BuiltinVariable::FragDepth, Capability::FragDepth},
    VariableNeed{BuiltinVariable::SecondaryFragColor, Capability::DualSource},
    VariableNeed{BuiltinVariable::SecondaryFragData, Capability::DualSource},
    VariableNeed{BuiltinVariable::ViewID, Capability::Multiview},
    VariableNeed{BuiltinVariable::SampleID, Capability::SampleVariables},
    VariableNeed{BuiltinVariable::SamplePosition, Capability::SampleVariables},
    VariableNeed{BuiltinVariable::SampleMask, Capability::SampleVariables},
    VariableNeed{BuiltinVariable::NumSamples, Capability::SampleVariables},
    VariableNeed{BuiltinVariable::SampleMaskIn, Capability::SampleMaskIn},
};

void spell_builtin_variables(const Shader& shader, ExpressionPrinter& expressions) {
  const Tree& tree = shader.tree;
  Namer& names = expressions.names;
  for (const VariableId id : shader.globals) {
    if (tree[id].is_builtin()) names.variable(id);
  }
  for (const VariableId id : shader.builtins) {
    if (!id || names.is_named(id)) continue;
    const bool drops_suffix = tree[id].builtin == BuiltinVariable::FragDepth && expressions.dialect.version != 100;
    names.spell_as(id, drops_suffix ? "gl_FragDepth" : tree[tree[id].name]);
  }

  for (const VariableNeed& need : kVariableNeeds) {
    if (shader.builtin(need.variable)) expressions.needed.add(need.capability);
  }
  if (shader.builtin(BuiltinVariable::FragData) && shader.extensions.has(Extension::DrawBuffers)) {
    expressions.needed.add(Capability::DrawBuffers);
  }
}

void print_preamble(const Shader& shader, ExpressionPrinter& expressions) {
  const Dialect dialect = expressions.dialect;
  TextBuffer& out = expressions.out;
  out << "#version " << dialect.version << (dialect.is_es && dialect.version == 300 ? " es\n" : "\n");
  print_directives(expressions.needed, dialect, out);
  if (shader.invariant_all) out << "#pragma STDGL invariant(all)\n";
  if (!dialect.is_es || shader.stage == Stage::Vertex) return;
  // For the helpers, and for operations on operands that have no precision.
  for (const std::string_view type : {"float;\n", "int;\n"}) {
    out << "precision ";
    expressions.print_precision(Precision::None);
    out << type;
  }
}

}  // namespace

std::string print_glsl(const Shader& shader, Dialect dialect, Switches switches, Namer& names, TextBuffer& out) {
  ExpressionPrinter expressions(shader, dialect, switches, names, out);
  spell_builtin_variables(shader, expressions);

  // Printing a section shows what those above it must hold, so they are printed from the bottom up.
  std::array<size_t, 6> ends{};
  print_functions(shader, expressions);
  ends[1] = out.size();
  expressions.builtins.print_helpers();
  ends[2] = out.size();
  print_globals(shader, expressions);
  ends[3] = out.size();
  print_structs(expressions);
  ends[4] = out.size();
  print_preamble(shader, expressions);
  ends[5] = out.size();

  std::string code;
  if (out.overflowed()) return code;
  code.reserve(out.size());
  for (size_t section = ends.size() - 1; section > 0; --section) {
    code += out.view().substr(ends[section - 1], ends[section] - ends[section - 1]);
  }
  return code;
}

}  // namespace glvet
