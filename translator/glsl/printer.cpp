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

void print_header(const Shader& shader, ExpressionPrinter& expressions) {
  const Dialect dialect = expressions.dialect;
  TextBuffer& out = expressions.out;
  out << "#version " << dialect.version << (dialect.is_es && dialect.version == 300 ? " es\n" : "\n");
  print_directives(expressions.needed, dialect, out);
  for (const ExtensionInfo& extension : kDesktopExtensions) {
    if (shader.extensions.has(extension.id)) out << "#extension " << extension.directive << " : require\n";
  }
  if (shader.origin_upper_left) out << "layout(origin_upper_left) in vec4 gl_FragCoord;\n";
  if (shader.invariant_all) out << "#pragma STDGL invariant(all)\n";
}

void print_default_precisions(const Shader& shader, ExpressionPrinter& expressions) {
  const auto print = [&](TypeId type, Precision precision) {
    expressions.out << "precision ";
    expressions.print_precision(precision);
    expressions.out << type_keyword(type) << ";\n";
  };
  if (expressions.compact != nullptr) {
    for (TypeId type{}; const Precision precision : expressions.compact->statements) {
      if (precision != Precision::None) print(type, precision);
      ++type.index;
    }
  } else if (expressions.dialect.is_es && shader.stage == Stage::Fragment) {
    // The default precisions serve the helpers, and operations on operands that have none.
    for (const TypeId type : {kFloat, kInt}) print(type, Precision::None);
  }
}

}  // namespace

std::string print_glsl(const Shader& shader, Dialect dialect, Switches switches, const CompactStyle* compact,
                       Namer& names, TextBuffer& out) {
  ExpressionPrinter expressions(shader, dialect, switches, compact, names, out);
  spell_builtin_variables(shader, expressions);

  // Printing a section shows what those above it must hold, so they are printed from the bottom up.
  std::array<size_t, 6> ends{};
  const std::span<const FunctionId> functions = shader.functions;
  print_functions(shader, functions.subspan(shader.early_function_count), expressions);
  ends[1] = out.size();
  expressions.builtins.print_helpers();
  print_functions(shader, functions.first(shader.early_function_count), expressions);
  ends[2] = out.size();
  print_globals(shader, expressions);
  ends[3] = out.size();
  print_structs(expressions);
  ends[4] = out.size();
  if (compact == nullptr || !compact->is_webgl) print_header(shader, expressions);
  print_default_precisions(shader, expressions);
  ends[5] = out.size();

  std::string code;
  if (out.overflowed()) return code;
  code.reserve(out.size());
  const auto section = [&](size_t at) { return out.view().substr(ends[at - 1], ends[at] - ends[at - 1]); };
  if (compact == nullptr) {
    for (const size_t at : {5U, 4U, 3U, 2U, 1U}) code += section(at);
  } else {
    // The helpers go before the structs, whose short names may be those of the helpers' locals.
    for (const size_t at : {5U, 2U, 4U, 3U, 1U}) append_without_spaces(section(at), code);
  }
  return code;
}

}  // namespace glvet
