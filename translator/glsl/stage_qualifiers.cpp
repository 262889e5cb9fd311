#include "glsl/stage_qualifiers.h"

#include <algorithm>
#include <map>
#include <string_view>

namespace glvet {
namespace {

// The first desktop versions in which the two ends of a varying may differ.
constexpr uint32_t kFreeInvariance = 420;
constexpr uint32_t kFreeCentroid = 430;

struct VaryingQualifiers {
  bool is_invariant;
  Sampling sampling;

  bool operator==(const VaryingQualifiers&) const = default;
};

// What one stage's varyings keep.
class QualifierRules {
 public:
  QualifierRules(Stage stage, Version source, Dialect dialect, Switches switches, const LinkedPair* pair)
      : is_vertex_(stage == Stage::Vertex),
        is_linked_(pair != nullptr),
        source_matches_(has(source, Trait::MatchingInvariance)),
        drops_both_(!source_matches_ && switches.has(Switch::DropInvariantAndCentroid)),
        invariance_must_match_(dialect.version == 100 || dialect.is_desktop_below(kFreeInvariance)),
        centroid_must_match_(dialect.is_desktop_below(kFreeCentroid)) {
    if (pair == nullptr) return;
    for (const InterfaceVariable& end : is_vertex_ ? pair->fragment.interface.inputs : pair->vertex.interface.outputs) {
      // The code doesn't declare an input that the source never mentions.
      if (!is_vertex_ || end.static_use) other_ends_.emplace(end.name, &end);
    }
  }

  const InterfaceVariable* other_end(std::string_view name) const {
    const auto found = other_ends_.find(name);
    return found == other_ends_.end() ? nullptr : found->second;
  }

  bool keeps_invariant_outputs() const {
    return !drops_both_ && (source_matches_ || is_linked_ || !invariance_must_match_);
  }

  VaryingQualifiers kept(std::string_view name, VaryingQualifiers own, Interpolation interpolation) const {
    const InterfaceVariable* other = other_end(name);
    return {keeps_invariance(own.is_invariant, other), kept_sampling(own.sampling, interpolation, other)};
  }

 private:
  bool keeps_invariance(bool own, const InterfaceVariable* other) const {
    if (!keeps_invariant_outputs()) return false;
    return is_vertex_ ? own : invariance_must_match_ && (other != nullptr ? other->is_invariant : own);
  }

  Sampling kept_sampling(Sampling own, Interpolation interpolation, const InterfaceVariable* other) const {
    Sampling sampling = own;
    if (!is_linked_) {
      // WebGL lets a flat varying's ends differ even in `sample`.
      if (interpolation == Interpolation::Flat || (own == Sampling::Centroid && centroid_must_match_)) sampling = {};
    } else if (is_vertex_ && other != nullptr) {
      if (centroid_must_match_ || own == Sampling::Sample || other->sampling == Sampling::Sample)
        sampling = other->sampling;
    }
    return sampling == Sampling::Centroid && drops_both_ ? Sampling::Center : sampling;
  }

  bool is_vertex_;
  bool is_linked_;
  bool source_matches_;  // the source's own language has `invariant` on both ends or on neither
  bool drops_both_;
  bool invariance_must_match_;
  bool centroid_must_match_;
  std::map<std::string_view, const InterfaceVariable*> other_ends_;
};

// The two ends may differ in precision, and an anonymous struct's name follows from its fields.
void raise_anonymous_fields(Tree& tree, TypeId type) {
  const Struct& structure = tree.types.struct_of(type);
  for (uint32_t position = 0; !structure.name && position < structure.field_count; ++position) {
    tree.types[structure.field(position)].precision = Precision::High;
  }
}

constexpr std::array kDistanceNames = {known_name("gl_ClipDistance"), known_name("gl_CullDistance")};

bool is_distance_name(std::string_view name) {
  return std::ranges::any_of(kDistanceNames, [&](NameId known) { return kKnownNames[known.index] == name; });
}

// To a driver the distances are varyings, which every fragment shader has.
void match_distance_invariance(Shader& shader, const QualifierRules& rules) {
  Tree& tree = shader.tree;
  for (const NameId name : kDistanceNames) {
    const InterfaceVariable* output = shader.stage == Stage::Fragment ? rules.other_end(tree[name]) : nullptr;
    if (output == nullptr || !rules.kept(output->name, {}, {}).is_invariant) continue;
    Variable& input = tree[shader.instantiate(name)];
    input.type = tree.types.array_of(kFloat, output->array_length);
    input.is_invariant = true;
  }
}

}  // namespace

void match_stage_qualifiers(Shader& shader, Dialect dialect, Switches switches, const LinkedPair* pair) {
  Tree& tree = shader.tree;
  const QualifierRules rules(shader.stage, shader.version, dialect, switches, pair);
  const bool is_vertex = shader.stage == Stage::Vertex;
  // The pragma reaches a fragment shader's inputs in some dialects, and never does in WebGL.
  const bool has_pragma = is_vertex && shader.invariant_all;
  shader.invariant_all = has_pragma && rules.keeps_invariant_outputs() && !switches.has(Switch::FlattenInvariantPragma);

  for (const VariableId id : shader.globals) {
    Variable& variable = tree[id];
    if (variable.storage != (is_vertex ? Storage::Output : Storage::Input)) {
      variable.is_invariant = false;
      continue;
    }
    // Drivers compare the stages by the qualifier, so it is written beside the pragma too.
    const VaryingQualifiers kept = rules.kept(
        tree[variable.name], {variable.is_invariant || has_pragma, variable.sampling}, variable.interpolation);
    variable.is_invariant = kept.is_invariant;
    variable.sampling = kept.sampling;
    raise_anonymous_fields(tree, variable.type);
  }

  for (const VariableId id : shader.builtins) {
    if (!id) continue;
    Variable& variable = tree[id];
    if (is_vertex) {
      variable.is_invariant |= has_pragma && variable.storage == Storage::Output;
      variable.is_invariant &= rules.keeps_invariant_outputs() || !is_distance_name(tree[variable.name]);
    } else {
      // WebGL asks for an invariant output only to match an active input, and drivers to match any.
      variable.is_invariant &= dialect.version == 100 && variable.storage == Storage::Input && variable.is_active;
    }
  }
  match_distance_invariance(shader, rules);

  // The depth layout is only a hint, and not worth an extension.
  if (dialect.is_desktop_below(420)) shader.depth_layout = DepthLayout::Unspecified;
}

bool link_changes_varyings(Stage stage, Dialect dialect, Switches switches, const LinkedPair& pair) {
  const ShaderInterface& vertex = pair.vertex.interface;
  const auto is_plain = [](const InterfaceVariable& end) { return !end.is_invariant && end.sampling == Sampling{}; };
  if (std::ranges::all_of(vertex.outputs, is_plain) && std::ranges::all_of(pair.fragment.interface.inputs, is_plain))
    return false;

  const QualifierRules alone(stage, vertex.version, dialect, switches, nullptr);
  const QualifierRules linked(stage, vertex.version, dialect, switches, &pair);
  const auto differs = [&](const InterfaceVariable& end, VaryingQualifiers own) {
    return alone.kept(end.name, own, end.interpolation) != linked.kept(end.name, own, end.interpolation);
  };
  const auto is_changed = [&](const InterfaceVariable& end) {
    return (!end.is_builtin || is_distance_name(end.name)) && differs(end, {end.is_invariant, end.sampling});
  };
  if (stage == Stage::Vertex) return std::ranges::any_of(vertex.outputs, is_changed);
  const auto adds_input = [&](const InterfaceVariable& output) {
    return is_distance_name(output.name) && differs(output, {});
  };
  return std::ranges::any_of(pair.fragment.interface.inputs, is_changed) ||
         std::ranges::any_of(vertex.outputs, adds_input);
}

}  // namespace glvet
