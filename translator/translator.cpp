#include "translator.h"

#include "glsl/glsl.h"
#include "hlsl/hlsl.h"
#include "minify/minify.h"
#include "optimizer/optimizer.h"
#include "optimizer/varyings.h"
#include "passes/harden.h"
#include "passes/passes.h"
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

void run_passes(Shader& shader, const TranslateOptions& options, ShaderInterface& interface) {
  const bool optimizes = options.switches.has(Switch::Optimize);
  if (optimizes) demote_unread_varyings(shader, interface);
  harden(shader, options);
  if (optimizes) note_removals(shader, interface);
  apply_workarounds(shader, options);
}

}  // namespace

struct Translator::Buffers {
  Namer names;
  TextBuffer text;
  std::optional<HlslBackEnd> hlsl;  // made on first use
  HlslBindings hlsl_bindings;
};

Translator::Translator() : buffers_(std::make_unique<Buffers>()) {}
Translator::~Translator() = default;

std::optional<std::string> Translator::translate(ValidShader shader, const TranslateOptions& options,
                                                 ShaderInterface& interface, Diagnostics& diagnostics) {
  auto& [names, text, hlsl, hlsl_bindings] = *buffers_;
  names.reset(*shader, ships(options) ? NameHash{} : options.name_hash, spells_as_angle(options));
  text.clear();
  names.map_interface(interface);
  if (!ships(options)) list_draw_id(*shader, names, interface);

  std::optional<std::string> code = "";
  if (options.target == Target::Hlsl) {
    // HLSL compilers refuse code that may read what is unset, or end without a result.
    TranslateOptions zeroing = options;
    zeroing.switches.add(Switch::ZeroVariables);
    run_passes(*shader, zeroing, interface);
    if (!hlsl) hlsl.emplace();
    hlsl_bindings = {};
    code = hlsl->emit(*shader, names, hlsl_bindings, diagnostics);
  } else if (ships(options)) {
    options.observer.after("validate", *shader);
    if (options.switches.has(Switch::Optimize)) {
      run_pass("defer-initializers", defer_initializers, *shader, options);
      run_pass(Switch::Optimize, optimize, *shader, options);
    }
    if (!refuse_if_overgrown(shader->tree, diagnostics)) code = minify_for_shipping(*shader, interface, names, text);
  } else if (options.target != Target::None) {
    run_passes(*shader, options, interface);
    if (minifies(options)) forget_static_use(*shader);
    code = emit_glsl(*shader, options, interface, names, text, diagnostics);
    if (code && minifies(options))
      code = minify(*code, *shader, Dialect::of(options.target, shader->version), interface);
  }

  if (const auto& collision = names.collision()) {
    diagnostics.report(Diag::NameHashCollision, {},
                       {std::string_view((*collision)[0]), std::string_view((*collision)[1])});
    return std::nullopt;
  }
  if (shader->tree.work.is_spent()) {
    diagnostics.report(Diag::TooMuchWork, {});
    return std::nullopt;
  }
  if (text.overflowed()) {
    diagnostics.report(Diag::CodeTooLarge, {}, {int64_t{TextBuffer::kMaxSize >> 20}, "MiB"});
    return std::nullopt;
  }
  return code;
}

HlslBindings Translator::take_hlsl_bindings() { return std::move(buffers_->hlsl_bindings); }

}  // namespace glvet
