// The built-ins that pass from one stage to the other: their invariance, and the sizes of clip and cull distances.
#include "link/linker.h"

namespace glvet {
namespace {

// To Chromium, a built-in that no live code mentions is not invariant, whatever was declared.
bool is_invariant(const InterfaceVariable* builtin) {
  return builtin != nullptr && builtin->active && builtin->is_invariant;
}

void match_invariance(Linker& linker, std::string_view output_name, std::string_view input_name) {
  const InterfaceVariable* input = find_builtin(linker.fragment()->inputs, input_name);
  if (is_invariant(input) && !is_invariant(find_builtin(linker.vertex()->outputs, output_name))) {
    linker.report(Diag::BuiltinInvarianceMismatch, {&linker.fragment(), input}, {output_name});
  }
}

void match_distances(Linker& linker, std::string_view name) {
  const InterfaceVariable* input = find_builtin(linker.fragment()->inputs, name);
  const InterfaceVariable* output = find_builtin(linker.vertex()->outputs, name);
  const uint32_t written = output == nullptr ? 0 : output->array_length;
  if (input == nullptr || input->array_length == written) return;
  linker.report(Diag::DistanceCountMismatch, {&linker.fragment(), input},
                {int64_t{input->array_length}, int64_t{written}});
  if (output != nullptr) linker.report(Diag::DeclaredInStage, {&linker.vertex(), output}, {"vertex"});
}

}  // namespace

void match_builtin_varyings(Linker& linker) {
  match_invariance(linker, "gl_Position", "gl_FragCoord");
  match_invariance(linker, "gl_PointSize", "gl_PointCoord");
  match_distances(linker, "gl_ClipDistance");
  match_distances(linker, "gl_CullDistance");
}

}  // namespace glvet
