#include "desktop/link.h"

#include <algorithm>

#include "link/type_matcher.h"

namespace glvet::desktop {
namespace {

bool is_fixed_function(const InterfaceVariable& varying) { return varying.name.starts_with("gl_"); }

// The block or the struct that the varying is a leaf of; empty if there is none.
std::string_view owner_of(const InterfaceVariable& varying) {
  const size_t end = varying.name.find_first_of(".[");
  return end == std::string::npos || is_fixed_function(varying) ? "" : std::string_view(varying.name).substr(0, end);
}

std::string_view stated_interpolation(const InterfaceVariable& varying) {
  if (!varying.states_interpolation) return "not stated";
  return varying.interpolation == Interpolation::Flat     ? "flat"
         : varying.interpolation == Interpolation::Smooth ? "smooth"
                                                          : "noperspective";
}

void match_stated_qualifiers(Linker& linker, Declared output, Declared input) {
  const auto invariance = [](Declared varying) { return varying->is_invariant ? "invariant" : "not invariant"; };
  const auto sampling = [](Declared varying) {
    return varying->sampling == Sampling::Center ? "not centroid" : "centroid";
  };
  const bool is_member = !owner_of(*input).empty();
  if (stated_interpolation(*output) != stated_interpolation(*input)) {
    report_mismatch(linker, Diag::StageInterpolationMismatch, output, input, stated_interpolation(*output),
                    stated_interpolation(*input));
  } else if (is_member && output->sampling != input->sampling) {
    report_mismatch(linker, Diag::StageInterpolationMismatch, output, input, sampling(output), sampling(input));
  } else if (!is_member && output->is_invariant != input->is_invariant) {
    report_mismatch(linker, Diag::StageInvarianceMismatch, output, input, invariance(output), invariance(input));
  }
}

// A colour that the fragment shader reads has the qualifiers of both faces' colours.
void match_colors(Linker& linker, const NameIndex& outputs, Declared input) {
  if (!input->name.starts_with("gl_Front") || !input->static_use) return;
  const std::string back = "gl_Back" + input->name.substr(std::string_view("gl_Front").size());
  for (const Declared* output : {outputs.find(input->name), outputs.find(back)}) {
    if (output != nullptr && (*output)->is_written) match_stated_qualifiers(linker, *output, input);
  }
}

// The leaves of one block or struct are the same in both stages, in the same order.
void match_members(Linker& linker) {
  std::map<std::string_view, std::array<std::vector<const InterfaceVariable*>, 2>> owners;
  for (const InterfaceVariable& output : linker.vertex()->outputs) owners[owner_of(output)][0].push_back(&output);
  for (const InterfaceVariable& input : linker.fragment()->inputs) owners[owner_of(input)][1].push_back(&input);
  for (const auto& [owner, leaves] : owners) {
    const auto& [outputs, inputs] = leaves;
    if (owner.empty() || outputs.empty() || inputs.empty()) continue;
    const auto [output, input] =
        std::ranges::mismatch(outputs, inputs, {}, &InterfaceVariable::name, &InterfaceVariable::name);
    if (outputs.size() != inputs.size()) {
      report_mismatch(linker, Diag::StageMemberCountMismatch, {&linker.vertex(), outputs.front()},
                      {&linker.fragment(), inputs.front()}, std::to_string(outputs.size()),
                      std::to_string(inputs.size()));
    } else if (output != outputs.end()) {
      report_mismatch(linker, Diag::StageMemberNameMismatch, {&linker.vertex(), *output}, {&linker.fragment(), *input},
                      (*output)->name, (*input)->name);
    }
  }
}

void match_each_varying(Linker& linker, Version newest) {
  const NameIndex outputs(linker.vertex(), linker.vertex()->outputs);
  TypeMatcher types(linker);
  for (const InterfaceVariable& variable : linker.fragment()->inputs) {
    const Declared input{&linker.fragment(), &variable};
    const Declared* output = outputs.find(variable.name);
    if (is_fixed_function(variable)) {
      match_colors(linker, outputs, input);
    } else if (output == nullptr) {
      if (variable.active) linker.report(Diag::MissingVarying, input);
    } else if (types.match(*output, input, false)) {
      match_stated_qualifiers(linker, *output, input);
      if (variable.active && !(*output)->is_written && has(newest, Trait::WrittenVaryings)) {
        linker.report(Diag::NotWritten, *output, {variable.name});
      }
    }
  }
}

void match_initializers(Linker& linker) {
  const NameIndex in_vertex(linker.vertex(), linker.vertex()->uniforms);
  for (const InterfaceVariable& uniform : linker.fragment()->uniforms) {
    const Declared* other = in_vertex.find(uniform.name);
    if (other == nullptr || uniform.initial_bits.empty() || (*other)->initial_bits.empty()) continue;
    if (uniform.initial_bits == (*other)->initial_bits) continue;
    linker.report(Diag::StageInitializerMismatch, {&linker.fragment(), &uniform});
    linker.report(Diag::DeclaredInStage, *other, {"vertex"});
  }
}

}  // namespace

bool match_stages(Linker& linker) {
  for (const LinkStage& stage : linker.stages) {
    if (stage->flaw != Flaw::None)
      linker.report(Diag::UnusableShader, {&stage}, {stage.stage_name(), describe(stage->flaw)});
  }
  if (linker.error_count > 0) return false;

  const Version newest = std::max(linker.vertex()->version, linker.fragment()->version);
  const InterfaceVariable* position = find_builtin(linker.vertex()->outputs, "gl_Position");
  if (has(newest, Trait::WrittenPosition) && (position == nullptr || !position->is_written)) {
    linker.report(Diag::NotWritten, {&linker.vertex()}, {"gl_Position"});
  }
  match_members(linker);
  if (linker.error_count == 0) match_each_varying(linker, newest);
  match_initializers(linker);
  return true;
}

void check_varying_components(Linker& linker) {
  const uint32_t limit =
      std::min(linker.limit(Limit::VertexOutputComponents), linker.limit(Limit::FragmentInputComponents));
  uint64_t components = 0;
  for (const InterfaceVariable& input : linker.fragment()->inputs) {
    if (input.is_builtin || !input.active) continue;
    components += uint64_t{keyword_type(input.type).components} * element_count(input);
    if (components > limit)
      return linker.report(Diag::TooManyComponents, {&linker.fragment(), &input}, {int64_t{limit}});
  }
}

}  // namespace glvet::desktop
