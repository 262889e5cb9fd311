#include "translator.h"

#include "glsl/glsl.h"
#include "passes/harden.h"
#include "passes/workarounds.h"
#include "text/namer.h"
#include "text/text_buffer.h"

namespace glvet {
namespace {

void list_draw_id(const Shader& shader, Namer& names, ShaderInterface& interface) {
  const VariableId id = shader.builtin(BuiltinVariable::DrawID);
  if (!id) return;
  InterfaceVariable& uniform = interface.uniforms.emplace_back();
  uniform.name = shader.tree[shader.tree[id].name];
  uniform.mapped_name = names.variable(id);
  uniform.type = kInt;
  uniform.precision = Precision::High;
  uniform.static_use = true;
  uniform.active = true;
}

}  // namespace

struct Translator::Buffers {
  Namer names;
  TextBuffer text;
};

Translator::Translator() : buffers_(std::make_unique<Buffers>()) {}
Translator::~Translator() = default;

std::optional<std::string> Translator::translate(ValidShader shader, const TranslateOptions& options,
                                                 ShaderInterface& interface, Diagnostics& diagnostics) {
  auto& [names, text] = *buffers_;
  names.reset(*shader, options.name_hash);
  text.clear();
  names.map_interface(interface);
  list_draw_id(*shader, names, interface);

  std::optional<std::string> code = "";
  if (options.target != Target::None) {
    harden(*shader, options);
    apply_workarounds(*shader, options);
    code = emit_glsl(*shader, options, interface, names, text, diagnostics);
  }

  if (const auto& collision = names.collision()) {
    diagnostics.report(Diag::NameHashCollision, {},
                       {std::string_view((*collision)[0]), std::string_view((*collision)[1])});
    return std::nullopt;
  }
  if (text.overflowed()) {
    diagnostics.report(Diag::CodeTooLarge, {}, {int64_t{TextBuffer::kMaxSize >> 20}});
    return std::nullopt;
  }
  return code;
}

}  // namespace glvet
