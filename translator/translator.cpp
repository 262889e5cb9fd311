#include "translator.h"

#include "desktop/port.h"
#include "optimizer/optimizer.h"
#include "optimizer/varyings.h"
#include "passes/growth.h"
#include "passes/harden.h"
#include "passes/supply_varyings.h"
#include "passes/workarounds.h"
#include "walk.h"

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

// What the checker dropped is most of some large trees, and costs a back end nothing. A small tree isn't worth the
// count.
void charge_emitting(Shader& shader) {
  constexpr uint32_t kFewNodes = 1U << 16;
  constexpr uint64_t kStepsToEmitStruct = 128;  // its names, its definition and its helpers
  Tree& tree = shader.tree;
  if (tree.node_count() > kFewNodes) {
    uint32_t live = static_cast<uint32_t>(shader.globals.size()) + tree.types.field_count();
    const auto count = [&live](auto /*node*/) { ++live; };
    for (const VariableId id : shader.globals) {
      if (tree[id].initializer) for_each_expr(tree, tree[id].initializer, count);
    }
    for (const FunctionId id : shader.functions) {
      live += tree.parameters(id).count();
      for_each_stmt(tree, tree[id].body, count);
      for_each_expr(tree, tree[id].body, count);
    }
    tree.dead_node_count = tree.node_count() - std::min(live, tree.node_count());
  }
  tree.work.spend(kStepsToEmitNode * tree.live_node_count() + kStepsToEmitStruct * tree.types.struct_count());
}

Family family_of(Target target) {
  constexpr std::array kFamilies{
#define TARGET(id, name, family, ...) &family,
#include "targets.def"
#undef TARGET
  };
  return kFamilies[static_cast<size_t>(target)]();
}

// The optimiser drops the varyings that the fragment shader never reads.
bool drops_varyings(Stage stage, const TranslateOptions& options) {
  return stage == Stage::Vertex && optimizes(options) && !ships(options);
}

std::optional<Output> translate_by_family(const Translation& translation) {
  const auto& [shader, options, pair, interface, names, text, diagnostics] = translation;
  names.map_interface(interface);
  if (!ships(options)) list_draw_id(shader, names, interface);
  if (pair != nullptr && shader.stage == Stage::Vertex)
    supply_varyings(shader, interface, pair->fragment.interface, names);
  return family_of(options.target).translate(translation);
}

std::optional<Output> translate_stage(const Translation& translation) {
  const auto& [shader, options, pair, interface, names, text, diagnostics] = translation;
  if (kHasDesktop && shader.is_from_desktop) {
    if (!desktop::port(translation)) return std::nullopt;
    TranslateOptions ported = options;
    ported.observer = desktop::observer_after_port(options.observer);
    return translate_by_family({shader, ported, pair, interface, names, text, diagnostics});
  }
  return translate_by_family(translation);
}

}  // namespace

Family validation_only() {
  return {[](const Translation&) { return std::optional(Output{}); },
          [](Stage, const TranslateOptions&, const LinkedPair&) { return false; }};
}

void run_shared_passes(const Translation& translation, const TranslateOptions& options) {
  Shader& shader = translation.shader;
  if (const LinkedPair* pair = translation.pair; pair != nullptr && drops_varyings(shader.stage, options)) {
    mark_unread_varyings(translation.interface.outputs, pair->fragment.interface, pair->captured);
    demote_unread_varyings(shader, translation.interface);
  }
  harden(shader, options);
  if (optimizes(options)) note_removals(shader, translation.interface);
  apply_workarounds(shader, options);
}

bool is_changed_by_link(Stage stage, const TranslateOptions& options, const LinkedPair& pair) {
  const bool has_code = options.target != Target::None;
  const bool is_desktop = has(pair.vertex.interface.version, Trait::Desktop);
  if (kHasDesktop && is_desktop && has_code && desktop::needs_pairing(stage, pair)) return true;
  if (has_code && stage == Stage::Vertex && lacks_varyings(pair.vertex.interface, pair.fragment.interface)) return true;
  if (has_code && drops_varyings(stage, options)) {
    std::vector<InterfaceVariable> outputs = pair.vertex.interface.outputs;
    if (mark_unread_varyings(outputs, pair.fragment.interface, pair.captured)) return true;
  }
  return family_of(options.target).is_changed_by_link(stage, options, pair);
}

std::optional<Output> Translator::translate(ValidShader shader, const TranslateOptions& options,
                                            ShaderInterface& interface, Diagnostics& diagnostics,
                                            const LinkedPair* pair) {
  if (options.target != Target::None) charge_emitting(*shader);
  if (refuse_if_spent(shader->tree, diagnostics)) return std::nullopt;
  names_.reset(*shader, ships(options) ? NameHash{} : options.name_hash, spells_as_angle(options));
  text_.clear();
  std::optional<Output> output = translate_stage({*shader, options, pair, interface, names_, text_, diagnostics});

  if (const auto& collision = names_.collision()) {
    diagnostics.report(Diag::NameHashCollision, {},
                       {std::string_view((*collision)[0]), std::string_view((*collision)[1])});
    return std::nullopt;
  }
  if (refuse_if_spent(shader->tree, diagnostics)) return std::nullopt;
  if (text_.overflowed()) {
    diagnostics.report(Diag::CodeTooLarge, {}, {int64_t{TextBuffer::kMaxSize >> 20}, "MiB"});
    return std::nullopt;
  }
  return output;
}

}  // namespace glvet
