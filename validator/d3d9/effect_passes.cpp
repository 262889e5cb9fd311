// Finds the shader that a pass sets, and the preshaders that the pass needs.
#include <algorithm>
#include <set>

#include "d3d9/effect.h"

namespace glvet::d3d9 {
namespace {

// No message shows more of a list.
constexpr size_t kMaxListLength = 400;

std::string_view stage_word(Stage stage) { return stage == Stage::Vertex ? "vertex" : "pixel"; }

void add_to_list(std::string& list, std::string_view item) {
  if (list.size() < kMaxListLength) list.append(list.empty() ? "" : ", ").append(item.substr(0, kMaxListLength));
}

std::string inputs_of(const Preshader& preshader) {
  std::string list;
  for (const std::string& input : preshader.inputs) add_to_list(list, input);
  return list.empty() ? "no parameter" : list;
}

// A technique or a pass goes by its name or by its position.
bool is_called(std::string_view word, std::string_view name, size_t position) {
  return !word.empty() && (word == name || word == std::to_string(position));
}

// A name is cut short here, since a technique's is repeated for each of its passes.
std::string label_of(std::string_view name, size_t position) {
  constexpr size_t kMaxLength = 128;
  return name.empty() ? std::to_string(position) : std::string(name.substr(0, kMaxLength));
}

// `wanted` is TECHNIQUE/PASS, a pass's name, a technique's, or empty. It must fit just one pass.
const EffectPass* find_pass(const Effect& effect, std::string_view wanted, Diagnostics& diagnostics) {
  const size_t slash = wanted.find('/');
  std::vector<const EffectPass*> found;
  std::string choices;
  for (size_t t = 0; t < effect.techniques.size(); ++t) {
    const EffectTechnique& technique = effect.techniques[t];
    const bool is_technique = is_called(wanted.substr(0, slash), technique.name, t);
    for (size_t p = 0; p < technique.passes.size(); ++p) {
      const EffectPass& pass = technique.passes[p];
      const bool fits = slash != std::string_view::npos
                            ? is_technique && is_called(wanted.substr(slash + 1), pass.name, p)
                            : wanted.empty() || is_technique || wanted == pass.name;
      if (fits) found.push_back(&pass);
      add_to_list(choices, label_of(technique.name, t) + '/' + label_of(pass.name, p));
    }
  }
  if (found.size() == 1) return found[0];
  const std::string problem = wanted.empty()  ? "the effect has " + std::to_string(found.size()) + " passes"
                              : found.empty() ? "no pass is called '" + std::string(wanted) + "'"
                                              : "several passes are called '" + std::string(wanted) + "'";
  diagnostics.report(Diag::NoSuchPass, {}, {problem, choices.empty() ? "none" : std::string_view(choices)});
  return nullptr;
}

void report_state_preshaders(const std::vector<EffectState>& states, std::string_view owner, Diagnostics& diagnostics) {
  for (const EffectState& state : states) {
    const bool is_computed = state.source == StateSource::Expression || state.source == StateSource::ArrayElement;
    if (!is_computed || state.shader_stage()) continue;
    const std::string what =
        "state " + std::to_string(state.code) + " of " + std::string(owner.substr(0, kMaxListLength));
    diagnostics.report(Diag::PreshaderNotRun, SourceMap::at(state.preshader.offset),
                       {what, inputs_of(state.preshader)});
  }
}

std::optional<Extent> shader_of(const Effect& effect, const EffectState& state, int32_t index,
                                Diagnostics& diagnostics) {
  if (state.source == StateSource::Shader) return state.shader;
  // `VertexShader = NULL` leaves the stage to the fixed pipeline.
  if (state.source == StateSource::Own) return state.value.is_shader() ? effect.object(state.value.words[0]) : Extent{};
  const EffectValue* parameter = effect.find_parameter(state.parameter);
  if (parameter == nullptr || !parameter->is_shader()) {
    diagnostics.report(Diag::BadEffect, SourceMap::at(state.offset), {"a pass takes its shader from what is none"});
    return std::nullopt;
  }
  if (state.source == StateSource::Parameter) return effect.object(parameter->words[0]);
  const auto count = static_cast<int64_t>(parameter->words.size());
  if (index >= 0 && index < count) return effect.object(parameter->words[static_cast<size_t>(index)]);
  diagnostics.report(Diag::ShaderIndexNeeded, SourceMap::at(state.preshader.offset),
                     {stage_word(*state.shader_stage()), state.parameter, inputs_of(state.preshader), count - 1});
  return std::nullopt;
}

}  // namespace

std::optional<Extent> choose_shader(const Effect& effect, Stage stage, const BytecodeOptions& options,
                                    Diagnostics& diagnostics) {
  const EffectPass* pass = find_pass(effect, options.pass, diagnostics);
  if (pass == nullptr) return std::nullopt;
  report_state_preshaders(pass->states, "the pass", diagnostics);
  // A later state overrides an earlier one.
  const auto state = std::ranges::find(pass->states.rbegin(), pass->states.rend(), stage, &EffectState::shader_stage);
  const int32_t index = stage == Stage::Vertex ? options.vertex_index : options.fragment_index;
  const std::optional<Extent> shader =
      state != pass->states.rend() ? shader_of(effect, *state, index, diagnostics) : Extent{};
  if (!shader || shader->length != 0) return shader;
  diagnostics.report(Diag::PassLacksShader, SourceMap::at(pass->offset), {stage_word(stage)});
  return std::nullopt;
}

void report_preshaders(const Program& program, const Effect* effect, Diagnostics& diagnostics) {
  if (program.preshader) {
    diagnostics.report(Diag::PreshaderNotRun, SourceMap::at(program.preshader->offset),
                       {"some of this shader's constant registers", inputs_of(*program.preshader)});
  }
  if (effect == nullptr) return;
  std::set<std::string_view> samplers;
  for (const RegisterRange& constant : program.constants) {
    if (constant.set == RegisterSet::Sampler) samplers.insert(constant.name);
  }
  for (const EffectParameter& parameter : effect->parameters) {
    if (!samplers.contains(parameter.value.name)) continue;
    for (const auto& states : parameter.value.sampler_states)
      report_state_preshaders(states, parameter.value.name, diagnostics);
  }
}

std::vector<NamedShader> list_shaders(const Effect& effect) {
  std::vector<NamedShader> shaders;
  std::vector<bool> is_listed(effect.objects.size());
  const auto add_objects = [&](const EffectValue& value, const std::string& name) {
    for (size_t at = 0; at < value.words.size() && value.is_shader(); ++at) {
      const uint32_t number = value.words[at];
      if (is_listed[number] || effect.object(number).length == 0) continue;
      is_listed[number] = true;
      shaders.push_back({value.elements == 0 ? name : name + '[' + std::to_string(at) + ']', effect.object(number)});
    }
  };
  for (const EffectParameter& parameter : effect.parameters)
    add_objects(parameter.value, label_of(parameter.value.name, 0));
  for (size_t t = 0; t < effect.techniques.size(); ++t) {
    const EffectTechnique& technique = effect.techniques[t];
    for (size_t p = 0; p < technique.passes.size(); ++p) {
      const std::string name = label_of(technique.name, t) + '/' + label_of(technique.passes[p].name, p);
      for (const EffectState& state : technique.passes[p].states) {
        if (state.source == StateSource::Own) add_objects(state.value, name);
        if (state.shader.length != 0) shaders.push_back({name, state.shader});
      }
    }
  }
  return shaders;
}

}  // namespace glvet::d3d9
