#include "desktop/port.h"

#include <algorithm>

#include "desktop/steps.h"
#include "glsl/sampler_arrays.h"

namespace glvet::desktop {
namespace {

// What the passes may write from here on.
Version ported_version(Version source, Target target) {
  const uint32_t version = native_version(target);
  if (version == 0 || version >= first_desktop_language(Trait::InOutBlocks).number)
    return first_language(Trait::NeedsWebGL2).version;
  const Language& with_integers = first_desktop_language(Trait::WideIntegers);
  return version < with_integers.number ? source : std::max(source, with_integers.version);
}

// The desktop extensions that the target doesn't have in its core.
ExtensionSet extensions_to_keep(const Shader& shader, uint32_t version) {
  const Tree& tree = shader.tree;
  const auto is_rectangle = [&](TypeId type) {
    return tree[tree.types.without_array(type)].shape == SamplerShape::Rectangle;
  };
  bool has_rectangle = false;
  for (VariableId id{1}; id.index < tree.variables.size(); ++id.index) has_rectangle |= is_rectangle(tree[id].type);
  for (FieldId id{1}; id.index < tree.types.field_count(); ++id.index) has_rectangle |= is_rectangle(tree[id].type);

  ExtensionSet kept;
  const auto keep_below = [&](Extension extension, uint32_t core) {
    kept.set(extension, version != 0 && version < core && shader.extensions.has(extension));
  };
  if (has_rectangle) keep_below(Extension::TextureRectangle, 140);
  keep_below(Extension::UniformBuffers, 140);
  keep_below(Extension::TextureLod, has_rectangle ? 140 : 130);
  keep_below(Extension::TextureArray, 130);
  keep_below(Extension::BitEncoding, 130);
  return kept;
}

// The host sets a uniform's initial value, from the interface. GLSL ES has no integer varying that is not flat, and
// nothing invariant in a fragment shader.
void settle_qualifiers(Shader& shader) {
  Tree& tree = shader.tree;
  const bool is_vertex = shader.stage == Stage::Vertex;
  for (VariableId id{1}; id.index < tree.variables.size(); ++id.index) {
    Variable& variable = tree[id];
    if (variable.storage == Storage::Uniform) variable.initializer = {};
    if (!is_vertex && !shader.has(Trait::MatchingInvariance)) variable.is_invariant = false;
    if (is_vertex && variable.storage == Storage::Output &&
        tree[tree.types.without_array(variable.type)].is_integer()) {
      variable.interpolation = Interpolation::Flat;
    }
  }
}

}  // namespace

VariableId global_named(const Shader& shader, NameId name) {
  const auto found = std::ranges::find(shader.globals, name, [&](VariableId id) { return shader.tree[id].name; });
  return found != shader.globals.end() ? *found : VariableId{};
}

InterfaceVariable* listed_as(std::vector<InterfaceVariable>& list, std::string_view name) {
  const auto found = std::ranges::find(list, name, &InterfaceVariable::name);
  return found != list.end() ? &*found : nullptr;
}

bool port(const Translation& translation) {
  Shader& shader = translation.shader;
  const Target target = translation.options.target;
  translation.interface.packs_like_desktop = !has_trait(target, TargetTrait::Es);
  if (target == Target::None) return true;
  translation.options.observer.after("validate", shader);

  constexpr uint64_t kWalks = 6;
  if (!shader.tree.work.spend(kWalks * shader.tree.node_count())) return false;
  const bool has_many_buffers = shader.extensions.has(Extension::DesktopDrawBuffers);
  shader.extensions = extensions_to_keep(shader, native_version(target));
  refuse_what_target_lacks(translation);
  if (shader.stage == Stage::Vertex && native_version(target) == 0 && shader.flaw == Flaw::None)
    port_attributes(translation);
  if (translation.diagnostics.has_errors() || !fix_sampler_indices(shader, translation.diagnostics)) return false;
  shader.version = ported_version(shader.version, target);

  settle_qualifiers(shader);
  port_lookups(shader, target);
  port_sequences(shader);
  if (has_trait(target, TargetTrait::Es)) rewrite_endless_loops(shader);
  (shader.stage == Stage::Vertex) ? clip_by_distances(translation)
                                  : port_fragment_outputs(translation, has_many_buffers);
  if (translation.pair != nullptr) pair_varyings(translation);
  return !shader.tree.work.is_spent();
}

PassObserver observer_after_port(const PassObserver& observer) {
  if (observer.function == nullptr) return {};
  const auto rename = [](std::string_view pass, const Shader& shader, void* inner) {
    static_cast<const PassObserver*>(inner)->after(pass == "validate" ? "desktop" : pass, shader);
  };
  return {rename, const_cast<PassObserver*>(&observer)};  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

}  // namespace glvet::desktop
