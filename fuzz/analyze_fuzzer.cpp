#include <algorithm>

#include "checked_calls.h"
#include "options.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace glvet;
  const fuzz::TextInput input(data, size);
  Environment environment = input.options->compile.environment;
  if (environment.spec == Spec::D3d9) return 0;
  environment.warnings = Warnings::Portability;
  static Validator validator;
  const bool is_valid = validator.validate(input.source, input.stage, environment).has_value();
  const Analysis analysis = validator.analyze(input.source, input.stage, environment);
  fuzz::require(analysis.is_valid == is_valid, "recovery changes no verdict");
  const auto is_error = [](const Diagnostic& it) { return diagnostic_severity(it.kind) == Severity::Error; };
  fuzz::require(std::ranges::any_of(analysis.diagnostics, is_error) != is_valid, "just a refused shader has an error");
  for (const Diagnostic& diagnostic : analysis.diagnostics) {
    fuzz::require(diagnostic.range.offset + diagnostic.range.length <= input.source.size(),
                  "a range lies in the source");
  }
  fuzz::require(sandbox::is_line(analysis.json), "the symbols are ASCII", analysis.json);
  return 0;
}
