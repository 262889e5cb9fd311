// Each varying that the fragment shader mentions has its like in the vertex shader.
#include "link/linker.h"
#include "link/type_matcher.h"
#include "spelling.h"

namespace glvet {
namespace {

// `centroid` is left out, as it need not match.
std::string_view interpolation_of(const InterfaceVariable& varying) {
  const bool per_sample = varying.sampling == Sampling::Sample;
  if (varying.interpolation == Interpolation::Flat) return "flat";
  if (varying.interpolation == Interpolation::Smooth) return per_sample ? "smooth sample" : "smooth";
  return per_sample ? "noperspective sample" : "noperspective";
}

std::string_view invariance_of(const InterfaceVariable& varying) {
  return varying.is_invariant ? "invariant" : "not invariant";
}

// An output that the fragment shader declares too is no misspelling.
void suggest_varying(Linker& linker, std::string_view name) {
  constexpr size_t kMostCompared = 200;
  if (name.size() > kLongestComparedName || linker.is_full()) return;
  const auto& inputs = linker.fragment()->inputs;
  const InterfaceVariable* best = nullptr;
  size_t to_beat = name.size() / 3 + 1;
  const std::span outputs = linker.vertex()->outputs;
  for (const InterfaceVariable& output : outputs.first(std::min(outputs.size(), kMostCompared))) {
    if (output.is_builtin || output.name.size() > kLongestComparedName) continue;
    const size_t distance = edit_distance(name, output.name);
    if (distance < to_beat && std::ranges::count(inputs, output.name, &InterfaceVariable::name) == 0) {
      to_beat = distance;
      best = &output;
    }
  }
  if (best != nullptr) linker.report(Diag::NoteSimilarVarying, {&linker.vertex(), best}, {name});
}

void match_qualifiers(Linker& linker, Declared output, Declared input) {
  if (interpolation_of(*output) != interpolation_of(*input)) {
    report_mismatch(linker, Diag::StageInterpolationMismatch, output, input, interpolation_of(*output),
                    interpolation_of(*input));
  } else if (has(linker.vertex()->version, Trait::MatchingInvariance) && output->is_invariant != input->is_invariant) {
    report_mismatch(linker, Diag::StageInvarianceMismatch, output, input, invariance_of(*output),
                    invariance_of(*input));
  }
}

}  // namespace

void match_varyings(Linker& linker) {
  const NameIndex outputs(linker.vertex(), linker.vertex()->outputs);
  TypeMatcher types(linker);
  for (const InterfaceVariable& variable : linker.fragment()->inputs) {
    // Chromium lets a varying that the fragment shader never mentions differ in any way.
    if (variable.is_builtin || !variable.static_use) continue;
    const Declared input{&linker.fragment(), &variable};
    const Declared* output = outputs.find(variable.name);
    if (output == nullptr) {
      if (linker.fragment()->reads_unwritten_varyings) continue;
      linker.report(Diag::MissingVarying, input);
      suggest_varying(linker, variable.name);
    } else if (types.match(*output, input, false)) {
      match_qualifiers(linker, *output, input);
    }
  }
}

}  // namespace glvet
