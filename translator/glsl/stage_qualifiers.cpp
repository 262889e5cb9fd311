#include "glsl/stage_qualifiers.h"

namespace glvet {
namespace {

// The first desktop versions in which the two ends of a varying may differ.
constexpr uint32_t kFreeInvariance = 420;
constexpr uint32_t kFreeCentroid = 430;

struct Kept {
  bool invariant_outputs;  // of a vertex shader, but for its built-ins
  bool invariant_inputs;
  bool centroid;
};

Kept kept_qualifiers(Version source, Dialect dialect, Switches switches) {
  const bool invariance_must_match = dialect.version == 100 || dialect.is_desktop_below(kFreeInvariance);
  if (has(source, Trait::MatchingInvariance)) return {true, invariance_must_match, true};
  if (switches.has(Switch::DropInvariantAndCentroid)) return {false, false, false};
  return {!invariance_must_match, false, !dialect.is_desktop_below(kFreeCentroid)};
}

// The two ends may differ in precision, and an anonymous struct's name follows from its fields.
void raise_anonymous_fields(Tree& tree, TypeId type) {
  const Struct& structure = tree.types.struct_of(type);
  for (uint32_t position = 0; !structure.name && position < structure.field_count; ++position) {
    tree.types[structure.field(position)].precision = Precision::High;
  }
}

}  // namespace

void match_stage_qualifiers(Shader& shader, Dialect dialect, Switches switches) {
  Tree& tree = shader.tree;
  const Kept kept = kept_qualifiers(shader.version, dialect, switches);
  const bool is_vertex = shader.stage == Stage::Vertex;
  // The pragma reaches a fragment shader's inputs in some dialects, and never does in WebGL.
  const bool has_pragma = is_vertex && shader.invariant_all;
  shader.invariant_all = has_pragma && kept.invariant_outputs && !switches.has(Switch::FlattenInvariantPragma);

  for (const VariableId id : shader.globals) {
    Variable& variable = tree[id];
    if (variable.storage != (is_vertex ? Storage::Output : Storage::Input)) {
      variable.is_invariant = false;
      continue;
    }
    // Drivers compare the stages by the qualifier, so it is written beside the pragma too.
    variable.is_invariant =
        (variable.is_invariant || has_pragma) && (is_vertex ? kept.invariant_outputs : kept.invariant_inputs);
    if (variable.sampling == Sampling::Centroid && !kept.centroid) variable.sampling = Sampling::Center;
    raise_anonymous_fields(tree, variable.type);
  }

  for (const VariableId id : shader.builtins) {
    if (!id) continue;
    Variable& variable = tree[id];
    if (is_vertex) {
      variable.is_invariant |= has_pragma && variable.storage == Storage::Output;
    } else {
      variable.is_invariant &= dialect.version == 100 && variable.storage == Storage::Input;
    }
  }

  // Only a hint, and not worth an extension.
  if (dialect.is_desktop_below(420)) shader.depth_layout = DepthLayout::Unspecified;
}

}  // namespace glvet
