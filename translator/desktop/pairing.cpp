// Makes a pair that desktop GLSL links fit the stricter rules of every target. A fragment shader may read a
// fixed-function varying that the vertex shader never mentions, or with other qualifiers, and each stage sizes
// gl_ClipDistance for itself. Afterwards the vertex shader has each such varying, as the fragment shader declares it.
#include <algorithm>
#include <map>

#include "builder.h"
#include "desktop/port.h"
#include "desktop/steps.h"

namespace glvet::desktop {
namespace {

constexpr std::string_view kDistances = "gl_ClipDistance";

uint32_t distance_count(const std::vector<InterfaceVariable>& list) {
  const auto found = std::ranges::find(list, kDistances, &InterfaceVariable::name);
  return found != list.end() && found->static_use ? found->array_length : 0;
}

// 0 if the stage's own count will do.
uint32_t paired_distance_count(Stage stage, const LinkedPair& pair) {
  const uint32_t written = distance_count(pair.vertex.interface.outputs);
  const uint32_t read = distance_count(pair.fragment.interface.inputs);
  const uint32_t both = read == 0 ? 0 : std::max(read, written);
  return both > (stage == Stage::Vertex ? written : read) ? both : 0;
}

std::vector<const InterfaceVariable*> unmatched_inputs(const LinkedPair& pair) {
  std::map<std::string_view, const InterfaceVariable*> outputs;
  for (const InterfaceVariable& output : pair.vertex.interface.outputs) outputs[output.name] = &output;
  std::vector<const InterfaceVariable*> inputs;
  for (const InterfaceVariable& input : pair.fragment.interface.inputs) {
    if (input.is_builtin || !input.static_use) continue;
    const InterfaceVariable* output = outputs[input.name];
    if (output == nullptr || output->interpolation != input.interpolation || output->sampling != input.sampling ||
        (input.is_invariant && !output->is_invariant)) {
      inputs.push_back(&input);
    }
  }
  return inputs;
}

void supply_output(Shader& shader, std::vector<InterfaceVariable>& outputs, const InterfaceVariable& input) {
  Tree& tree = shader.tree;
  const NameId name = tree.names.intern(input.name);
  InterfaceVariable* listed = listed_as(outputs, input.name);
  if (listed == nullptr) {
    const TypeId type = input.array_length > 0 ? tree.types.array_of(input.type, input.array_length) : input.type;
    shader.globals.push_back(tree.add(Variable{
        .name = name, .type = type, .storage = Storage::Output, .precision = Precision::High, .is_global = true}));
    // The list is in the order of the globals, with the built-ins last.
    listed = &*outputs.insert(std::ranges::find(outputs, true, &InterfaceVariable::is_builtin), input);
    listed->source_offset = 0;
    listed->static_use = listed->active = listed->is_removed = false;
    listed->is_written = true;
  }
  for (const VariableId id : shader.globals) {
    Variable& output = tree[id];
    if (output.name != name || output.storage != Storage::Output) continue;
    listed->interpolation = output.interpolation = input.interpolation;
    listed->sampling = output.sampling = input.sampling;
    listed->is_invariant = output.is_invariant = output.is_invariant || input.is_invariant;
    listed->states_interpolation = input.states_interpolation;
  }
  if (input.interpolation == Interpolation::NoPerspective) shader.extensions.add(Extension::NoPerspective);
}

// An array that is used whole keeps its size.
void grow_distances(Shader& shader, std::vector<InterfaceVariable>& list, uint32_t count) {
  Tree& tree = shader.tree;
  if (!shader.has(Trait::InOutVariables)) return;
  const VariableId id = shader.instantiate(known_name("gl_ClipDistance"));
  const auto is_mention = [&](ExprId expr) {
    return tree[expr].kind == ExprKind::Variable && tree[expr].variable() == id;
  };
  std::vector<ExprId> mentions;
  size_t indexed = 0;
  for (ExprId expr{1}; expr.index < tree.exprs.size(); ++expr.index) {
    if (is_mention(expr)) mentions.push_back(expr);
    if (tree[expr].kind == ExprKind::Index && is_mention(tree[expr].first)) ++indexed;
  }
  if (indexed < mentions.size()) return;
  tree[id].type = tree.types.array_of(kFloat, count);
  tree[id].is_used = true;
  for (const ExprId mention : mentions) tree[mention].type = tree[id].type;
  shader.extensions.add(Extension::ClipCullDistance);

  InterfaceVariable* listed = listed_as(list, kDistances);
  if (listed == nullptr) listed = &list.emplace_back();
  listed->name = kDistances;
  listed->type = kFloat;
  listed->precision = Precision::High;
  listed->array_length = count;
  listed->is_builtin = listed->static_use = true;
}

}  // namespace

bool needs_pairing(Stage stage, const LinkedPair& pair) {
  // A ported stage keeps its invariance only when it is translated with its pair.
  if (std::ranges::any_of(pair.vertex.interface.outputs, &InterfaceVariable::is_invariant)) return true;
  return paired_distance_count(stage, pair) > 0 || (stage == Stage::Vertex && !unmatched_inputs(pair).empty());
}

void pair_varyings(const Translation& translation) {
  Shader& shader = translation.shader;
  ShaderInterface& interface = translation.interface;
  const bool is_vertex = shader.stage == Stage::Vertex;
  if (const uint32_t count = paired_distance_count(shader.stage, *translation.pair)) {
    grow_distances(shader, is_vertex ? interface.outputs : interface.inputs, count);
  }
  if (!is_vertex) return;
  for (const InterfaceVariable* input : unmatched_inputs(*translation.pair)) {
    if (!shader.tree.work.spend(shader.globals.size() + input->array_length)) return;
    supply_output(shader, interface.outputs, *input);
  }
}

}  // namespace glvet::desktop
