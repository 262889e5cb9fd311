#include "validator.h"

#include "activity.h"
#include "check/checker.h"
#include "preprocess/preprocessor.h"
#include "preprocess/text.h"
#include "rules/rules.h"
#include "syntax/parser.h"
#include "text/tree_reader.h"

namespace glvet {

struct Validator::Stages {
  Stages(Shader& shader, SourceMap& sources, Diagnostics& diagnostics)
      : preprocessor(shader.tree.names, sources, diagnostics),
        context(shader, preprocessor.directives(), sources, diagnostics) {}

  Preprocessor preprocessor;
  Parser parser;
  Context context;
};

Validator::Validator() : stages_(std::make_unique<Stages>(shader_, sources_, diagnostics_)) {}
Validator::~Validator() = default;

void Validator::start(std::string_view source, Stage stage, const Environment& environment) {
  earlier_steps_ = work_steps();
  shader_.reset(stage, environment);
  diagnostics_.reset(stage);
  stages_->preprocessor.start(source, stage, environment);
}

std::string Validator::preprocess(std::string_view source, Stage stage, const Environment& environment) {
  start(source, stage, environment);
  std::string text = preprocessed_text(stages_->preprocessor);
  charge_reading(source);
  return text;
}

// Reading has limits of its own, which keep it inside the budget. It is charged so that less is left for the rest.
void Validator::charge_reading(std::string_view source) {
  constexpr uint64_t kBytesPerStep = 4;
  constexpr uint64_t kStepsPerToken = 5;  // to parse it and to check it
  const Preprocessor& preprocessor = stages_->preprocessor;
  shader_.tree.work.spend(source.size() / kBytesPerStep + preprocessor.macro_work() +
                          kStepsPerToken * preprocessor.tokens_given());
}

bool Validator::has_tested(std::string_view macro) {
  return stages_->preprocessor.has_tested(shader_.tree.names.intern(macro));
}

std::optional<ValidShader> Validator::validate(std::string_view source, Stage stage, const Environment& environment,
                                               SourceForm form) {
  start(source, stage, environment);
  Context& context = stages_->context;
  std::vector<TypeClaim> claims;
  const Parsed parsed = form == SourceForm::Tree
                            ? read_tree(stages_->preprocessor, context, claims)
                            : stages_->parser.parse(stages_->preprocessor, shader_, sources_, diagnostics_);
  const Directives& directives = stages_->preprocessor.directives();
  shader_.version = directives.version;
  shader_.extensions = directives.ever_enabled;
  shader_.named_extensions = directives.named;
  shader_.required_extensions = directives.required;
  shader_.invariant_all = directives.invariant_all;

  charge_reading(source);
  check_shader(context, parsed.externals);
  for (const auto rule : {check_reserved_names, check_es_limits, check_constant_indices, check_sequence_operands,
                          check_global_initializers, check_invariance, check_stage_locations, check_texel_offsets,
                          check_variable_sizes, rename_structs}) {
    rule(context);
  }
  // What is missing from the part that was read may be in the rest.
  if (parsed.is_whole) {
    check_endless_loops(context);
    check_call_graph(context);
  }
  if (form == SourceForm::Tree && !diagnostics_.has_errors()) finish_tree(context, claims);
  if (shader_.tree.work.is_spent() && !diagnostics_.has_errors()) diagnostics_.report(Diag::TooMuchWork, {});
  if (diagnostics_.has_errors()) return std::nullopt;
  mark_active_variables(shader_);
  return ValidShader(shader_);
}

}  // namespace glvet
