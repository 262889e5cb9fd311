#include "link/type_matcher.h"

#include <string>

namespace glvet {
namespace {

std::string_view spelling(Precision precision) {
  return precision == Precision::Low ? "lowp" : precision == Precision::Medium ? "mediump" : "highp";
}

bool same_type(Declared a, Declared b) {
  return a->type == b->type && a->array_length == b->array_length &&
         (a->type || a.structure().name == b.structure().name);
}

}  // namespace

std::string_view matrix_order(bool row_major) { return row_major ? "row_major" : "column_major"; }

void report_mismatch(Linker& linker, Diag kind, Declared vertex, Declared fragment, std::string_view in_vertex,
                     std::string_view in_fragment) {
  linker.report(kind, fragment, {in_fragment, in_vertex});
  linker.report(Diag::DeclaredInStage, vertex, {vertex.stage->stage_name()});
}

bool TypeMatcher::match(Declared vertex, Declared fragment, bool with_precision) {
  const auto differ = [&](Diag kind, std::string_view in_vertex, std::string_view in_fragment) {
    report_mismatch(linker_, kind, vertex, fragment, in_vertex, in_fragment);
    return false;
  };
  if (!same_type(vertex, fragment)) {
    return differ(Diag::StageTypeMismatch, vertex.stage->describe_type(*vertex),
                  fragment.stage->describe_type(*fragment));
  }
  // Chromium compares neither the precision of samplers, nor the matrix order of what holds no matrix.
  if (with_precision && keyword_type(vertex->type).is_numeric() && vertex->precision != fragment->precision) {
    return differ(Diag::StagePrecisionMismatch, spelling(vertex->precision), spelling(fragment->precision));
  }
  if (vertex->row_major != fragment->row_major && vertex.stage->footprint(*vertex).has_matrix) {
    return differ(Diag::StageMatrixOrderMismatch, matrix_order(vertex->row_major), matrix_order(fragment->row_major));
  }
  return vertex->type || match_fields(vertex, fragment, with_precision);
}

bool TypeMatcher::match_fields(Declared vertex, Declared fragment, bool with_precision) {
  // If the pair was compared before and differs, that has been reported.
  const uint64_t pair =
      uint64_t{vertex->structure} << 33 | uint64_t{fragment->structure} << 1 | (with_precision ? 1 : 0);
  if (!compared_.insert(pair).second) return true;

  const std::vector<InterfaceVariable>& ours = vertex.structure().fields;
  const std::vector<InterfaceVariable>& theirs = fragment.structure().fields;
  if (ours.size() != theirs.size()) {
    report_mismatch(linker_, Diag::StageMemberCountMismatch, vertex, fragment, std::to_string(ours.size()),
                    std::to_string(theirs.size()));
    return false;
  }
  for (size_t index = 0; index < ours.size(); ++index) {
    const Declared a{vertex.stage, &ours[index]};
    const Declared b{fragment.stage, &theirs[index]};
    if (a->name != b->name) {
      report_mismatch(linker_, Diag::StageMemberNameMismatch, a, b, a->name, b->name);
      return false;
    }
    if (!match(a, b, with_precision)) return false;
  }
  return true;
}

}  // namespace glvet
