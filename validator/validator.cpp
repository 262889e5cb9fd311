#include "validator.h"

#include "activity.h"
#include "check/checker.h"
#include "desktop/checker.h"
#include "glvet_features.h"
#include "portability/portability.h"
#include "preprocess/text.h"
#include "rules/rules.h"
#include "stages.h"
#include "text/tree_reader.h"

namespace glvet {
namespace {

void check_webgl_rules(Context& context, bool is_whole) {
  for (const auto rule : {check_reserved_names, check_es_limits, check_constant_indices, check_sequence_operands,
                          check_global_initializers, check_invariance, check_stage_locations, check_texel_offsets,
                          check_variable_sizes, rename_structs}) {
    rule(context);
  }
  // What is missing from the part that was read may be in the rest.
  if (is_whole) {
    check_endless_loops(context);
    check_call_graph(context);
  }
}

}  // namespace

Validator::Validator() : stages_(std::make_unique<Stages>(shader_, sources_, diagnostics_)) {}
Validator::~Validator() = default;

void Validator::start(std::string_view source, Stage stage, const Environment& environment) {
  earlier_steps_ = work_steps();
  shader_.reset(stage, environment);
  diagnostics_.reset(stage);
  if (environment.spec != Spec::D3d9) return stages_->preprocessor.start(source, stage, environment);
  // The checker must not see an earlier shader's directives.
  stages_->preprocessor.start("", stage, stages_->textless);
  if (!GLVET_D3D9) diagnostics_.report(Diag::BytecodeNotBuilt, {});
}

std::string Validator::preprocess(std::string_view source, Stage stage, const Environment& environment) {
  start(source, stage, environment);
#if GLVET_D3D9
  if (environment.spec == Spec::D3d9) return stages_->bytecode.disassemble(source);
#endif
  std::string text = preprocessed_text(stages_->preprocessor);
  charge_reading(source);
  return text;
}

// Reading has limits of its own, which keep it inside the budget. It is charged so that less is left for the rest.
void Validator::charge_reading(std::string_view source) {
  constexpr uint64_t kBytesPerStep = 4;
  constexpr uint64_t kStepsPerToken = 5;  // to parse it and to check it
  constexpr uint64_t kStepsPerName = 16;  // each is a miss in several tables
  const Preprocessor& preprocessor = stages_->preprocessor;
  shader_.tree.work.spend(source.size() / kBytesPerStep + preprocessor.macro_work() +
                          kStepsPerToken * preprocessor.tokens_given() + kStepsPerName * shader_.tree.names.size());
}

bool Validator::has_tested(std::string_view macro) {
  return stages_->preprocessor.has_tested(shader_.tree.names.intern(macro));
}

std::optional<ValidShader> Validator::validate(std::string_view source, Stage stage, const Environment& environment,
                                               SourceForm form) {
  start(source, stage, environment);
  if (environment.spec == Spec::D3d9) return validate_bytecode(source);
  Context& context = stages_->context;
  std::vector<TypeClaim> claims;
  const bool is_tree = GLVET_TREE_TEXT && form == SourceForm::Tree;
  Parsed parsed = is_tree ? read_tree(stages_->preprocessor, context, claims)
                          : stages_->parser.parse(stages_->preprocessor, shader_, sources_, diagnostics_);
  parsed.is_tree = is_tree;
  judge(source, parsed);
  if (is_tree && !diagnostics_.has_errors()) finish_tree(context, claims);
  return verdict();
}

void Validator::judge(std::string_view source, const Parsed& parsed) {
  Context& context = stages_->context;
  const Directives& directives = stages_->preprocessor.directives();
  shader_.version = directives.version;
  shader_.extensions = directives.ever_enabled;
  shader_.named_extensions = directives.named;
  shader_.required_extensions = directives.required;
  shader_.invariant_all = directives.invariant_all;

  charge_reading(source);
  check_shader(context, parsed.externals);
  if (kHasDesktop && context.is_desktop) {
    desktop::finish(context, parsed);
  } else {
    check_webgl_rules(context, parsed.is_whole);
  }
  refuse_if_overworked();
  const bool is_wanted = context.environment().warnings == Warnings::Portability && !context.is_desktop;
  if (is_wanted && parsed.is_whole && !diagnostics_.has_errors()) {
    warn_of_portability(context, has_tested("GL_FRAGMENT_PRECISION_HIGH"));
  }
}

void Validator::refuse_if_overworked() {
  if (shader_.tree.work.is_spent() && !diagnostics_.has_errors()) diagnostics_.report(Diag::TooMuchWork, {});
}

std::optional<ValidShader> Validator::verdict() {
  refuse_if_overworked();
  if (diagnostics_.has_errors()) return std::nullopt;
  mark_active_variables(shader_);
  return ValidShader(shader_);
}

#if GLVET_D3D9
// The rules that it leaves out are about what only an author of GLSL can write.
std::optional<ValidShader> Validator::validate_bytecode(std::string_view bytes) {
  shader_.version = Version::D3d9;
  const StmtId externals = stages_->bytecode.read(bytes);
  if (diagnostics_.has_errors()) return std::nullopt;
  check_shader(stages_->context, externals);
  for (const auto rule : {check_stage_locations, check_variable_sizes, check_call_graph}) rule(stages_->context);
  return verdict();
}

std::string Validator::list_effect(std::string_view bytes, const Environment& environment) {
  start(bytes, Stage::Vertex, environment);
  return stages_->bytecode.list_effect(bytes);
}

void Validator::add_registers(ShaderInterface& interface) { stages_->bytecode.add_registers(interface); }
#else
std::optional<ValidShader> Validator::validate_bytecode(std::string_view) { return std::nullopt; }
#endif

}  // namespace glvet
