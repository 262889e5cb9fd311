// The GLSL family: which passes and which printer each request gets.
#include "back_end.h"
#include "glsl/glsl.h"
#include "minify/minify.h"
#include "optimizer/optimizer.h"
#include "passes/passes.h"

namespace glvet {
namespace {

std::optional<std::string> shipped_code(const Translation& translation) {
  const auto& [shader, options, pair, interface, names, text, diagnostics] = translation;
  options.observer.after("validate", shader);
  if (options.switches.has(Switch::Optimize)) {
    run_pass("defer-initializers", defer_initializers, shader, options);
    run_pass(Switch::Optimize, optimize, shader, options);
  }
  if (refuse_if_overgrown(shader.tree, diagnostics)) return std::nullopt;
  return minify_for_shipping(shader, interface, names, text);
}

std::optional<std::string> driver_code(const Translation& translation) {
  const auto& [shader, options, pair, interface, names, text, diagnostics] = translation;
  run_shared_passes(translation, options);
  if (minifies(options)) forget_static_use(shader);
  std::optional<std::string> code = emit_glsl(shader, options, interface, names, text, diagnostics);
  if (code && minifies(options)) code = minify(*code, shader, Dialect::of(options.target, shader.version), interface);
  return code;
}

std::optional<Output> translate_to_glsl(const Translation& translation) {
  std::optional<std::string> code = ships(translation.options) ? shipped_code(translation) : driver_code(translation);
  if (!code) return std::nullopt;
  return Output{std::move(*code), {}};
}

bool is_glsl_changed_by_link(Stage, const TranslateOptions& options, const LinkedPair&) { return minifies(options); }

}  // namespace

Family glsl_family() { return {translate_to_glsl, is_glsl_changed_by_link}; }

}  // namespace glvet
