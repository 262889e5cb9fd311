#include "minify/ship.h"

#include "desktop/shipping.h"
#include "glsl/constant_precision.h"
#include "glsl/printer.h"
#include "minify/restructure.h"
#include "optimizer/optimizer.h"
#include "passes/passes.h"
#include "text/tree_printer.h"

namespace glvet {

bool ShipPrinter::survey(Shader& shader, const TranslateOptions& options, Diagnostics& diagnostics) {
  options.observer.after("validate", shader);
  // The optimiser would fold a kept limit by the value that it has here.
  if (optimizes(options) && !shader.named_limits.has_any(shader.environment->kept_limits)) {
    run_pass("defer-initializers", defer_initializers, shader, options);
    run_pass(Switch::Optimize, optimize, shader, options);
  }
  // A browser hands these shapes on to the driver.
  run_pass("settle-order", settle_order, shader, options);
  if (refuse_if_overgrown(shader.tree, diagnostics)) return false;
  minifier::share_constants(shader, Precision::Low);
  keep_constant_precision(shader);
  if (kHasDesktop && shader.is_from_desktop) desktop::prepare_to_ship(shader);
  names_.reset(shader, {});
  style_ = minifier_.survey(shader, Dialect::of(options.target, shader.version), options, names_);
  return true;
}

std::optional<std::string> ShipPrinter::print(Shader& shader, const TranslateOptions& options,
                                              Diagnostics& diagnostics) {
  if (!survey(shader, options, diagnostics)) return std::nullopt;
  minifier_.name(names_);
  const Tree& tree = shader.tree;
  for (VariableId id{1}; !shader.named_limits.empty() && id.index < tree.variables.size(); ++id.index) {
    if (tree[id].is_limit()) names_.spell_as(id, tree[tree[id].name]);
  }
  out_.clear();
  print_webgl_directives(shader, shader.required_extensions, out_);
  const std::string directives(out_.view());
  out_.clear();
  return directives + print_glsl(shader, Dialect::of(options.target, shader.version), {}, &style_, names_, out_);
}

void restore_interface_names(ShaderInterface& interface) {
  for (auto* list : {&interface.inputs, &interface.outputs, &interface.uniforms, &interface.blocks}) {
    for (InterfaceVariable& variable : *list) variable.mapped_name = variable.name;
  }
  for (InterfaceStruct& structure : interface.structs) {
    structure.mapped_name = structure.name;
    for (InterfaceVariable& field : structure.fields) field.mapped_name = field.name;
  }
  if (kHasDesktop && has(interface.version, Trait::Desktop)) desktop::map_to_shipped_names(interface);
}

}  // namespace glvet
