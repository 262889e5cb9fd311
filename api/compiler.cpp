// Checks the caller's arguments and hands the work to the compiler's engine.
#include <initializer_list>
#include <utility>

#include "handles.h"

namespace glvet {
namespace {

static_assert(same_value(GLVET_FRAGMENT, Stage::Fragment));

struct Objection {
  Status status;
  std::string_view reason;
};

constexpr Objection kNullHandle = {Status::Misuse, "the compiler or the options are null"};
constexpr Objection kNoTreeText = {Status::Misuse, "the tree's text form needs the feature 'tree_text'"};

glvet_result* reject(Objection objection) {
  Reply reply;
  reply.status = objection.status;
  reply.reason = objection.reason;
  return new glvet_result(std::move(reply));
}

std::optional<Objection> check_compile(const glvet_compiler* compiler, const glvet_options* options, glvet_stage stage,
                                       bool has_source) {
  if (!compiler || !options) return kNullHandle;
  if (!is_up_to(stage, GLVET_FRAGMENT)) return Objection{Status::Misuse, "there is no such stage"};
  if (!has_source) return Objection{Status::Misuse, "the source is null"};
  if (!GLVET_TREE_TEXT && options->compile.form == SourceForm::Tree) return kNoTreeText;
  return std::nullopt;
}

// Extensions and limits may differ: a page can enable an extension between a compile and a link.
bool agree(const CompileOptions& a, const CompileOptions& b) {
  return a.environment.spec == b.environment.spec && a.translation.target == b.translation.target &&
         ships(a.translation) == ships(b.translation) &&
         spells_as_angle(a.translation) == spells_as_angle(b.translation) &&
         a.translation.name_hash.function == b.translation.name_hash.function &&
         a.translation.name_hash.context == b.translation.name_hash.context;
}

std::optional<Objection> check_shader(const glvet_result* shader, const glvet_options& options) {
  if (!shader || !shader->origin) return Objection{Status::Misuse, "a program is made of compiled shaders"};
  if (!agree(shader->origin->options, options.compile)) {
    return Objection{Status::Misuse,
                     "a shader was compiled with another spec, target, name hash or 'ship' switch than the program"};
  }
  if (shader->reply.status == Status::Valid) return std::nullopt;
  return Objection{shader->reply.status, shader->origin->stage == Stage::Vertex
                                             ? "the vertex shader did not compile"
                                             : "the fragment shader did not compile"};
}

CompiledStage compiled_stage(const glvet_result& shader) {
  const auto& [stage, source, options] = *shader.origin;
  static constinit const Bindings kNone;
  const std::optional<Output>& output = shader.reply.output_of(stage);
  return {{stage, source, options}, shader.reply.shader, output ? output->bindings : kNone};
}

// A stage keeps its own code unless the link has written it again.
void gather_code(std::initializer_list<const glvet_result*> shaders, Reply& program) {
  for (const glvet_result* shader : shaders) {
    const Stage stage = shader->origin->stage;
    if (!program.output_of(stage)) program.output_of(stage) = shader->reply.output_of(stage);
  }
}

glvet_result* make_program(glvet_compiler* compiler, const glvet_options* options,
                           std::initializer_list<const glvet_result*> shaders) {
  if (!compiler || !options) return reject(kNullHandle);
  std::vector<CompiledStage> stages;
  for (const glvet_result* shader : shaders) {
    if (const auto objection = check_shader(shader, *options)) return reject(*objection);
    stages.push_back(compiled_stage(*shader));
  }
  if (stages.size() == 2 && (stages[0].shader.stage != Stage::Vertex || stages[1].shader.stage != Stage::Fragment)) {
    return reject({Status::Misuse, "a link takes a vertex shader and a fragment shader, in that order"});
  }

  Reply reply = compiler->engine->link({stages, options->compile.environment, options->link});
  if (reply.status == Status::Valid) gather_code(shaders, reply);
  auto* program = new glvet_result(std::move(reply));
  if (program->reply.status != Status::Valid) return program;
  program->target = options->compile.translation.target;
  list_program_variables(*program);
  return program;
}

glvet_result* list_bytecode(glvet_compiler* compiler, std::optional<std::string_view> bytes, bool lists_effect) {
  glvet_options options;
  options.compile.environment.spec = Spec::D3d9;
  options.compile.lists_effect = lists_effect;
  if (const auto objection = check_compile(compiler, &options, GLVET_VERTEX, bytes.has_value()))
    return reject(*objection);
  Reply reply = compiler->engine->preprocess({Stage::Vertex, *bytes, options.compile});
  reply.output_of(Stage::Fragment) = reply.output_of(Stage::Vertex);
  return new glvet_result(std::move(reply));
}

}  // namespace
}  // namespace glvet

using namespace glvet;

glvet_compiler* glvet_compiler_create() { return new glvet_compiler{make_local_engine()}; }

void glvet_compiler_destroy(glvet_compiler* compiler) { delete compiler; }

glvet_result* glvet_compile(glvet_compiler* compiler, const glvet_options* options, glvet_stage stage,
                            const char* source, size_t length) {
  const auto text = text_in(source, length);
  if (const auto objection = check_compile(compiler, options, stage, text.has_value())) return reject(*objection);
  const CompileRequest request = {static_cast<Stage>(stage), *text, options->compile};
  auto* shader = new glvet_result(compiler->engine->compile(request));
  shader->origin = {request.stage, {}, request.options};
  if (shader->reply.status == Status::Valid) {
    shader->origin->source = request.source;
    shader->target = request.options.translation.target;
    list_shader_variables(*shader);
  }
  return shader;
}

glvet_result* glvet_preprocess(glvet_compiler* compiler, const glvet_options* options, glvet_stage stage,
                               const char* source, size_t length) {
  const auto text = text_in(source, length);
  if (const auto objection = check_compile(compiler, options, stage, text.has_value())) return reject(*objection);
  return new glvet_result(compiler->engine->preprocess({static_cast<Stage>(stage), *text, options->compile}));
}

glvet_result* glvet_print_tree(glvet_compiler* compiler, const glvet_options* options, glvet_stage stage,
                               const char* source, size_t length, const char* pass, size_t pass_length) {
  const auto text = text_in(source, length);
  if (const auto objection = check_compile(compiler, options, stage, text.has_value())) return reject(*objection);
  if (!GLVET_TREE_TEXT) return reject(kNoTreeText);
  CompileOptions asked = options->compile;
  asked.tree_after = text_in(pass, pass_length);
  if (!asked.tree_after) return reject({Status::Misuse, "the pass's name is null"});
  return new glvet_result(compiler->engine->preprocess({static_cast<Stage>(stage), *text, asked}));
}

glvet_result* glvet_disassemble(glvet_compiler* compiler, const char* bytes, size_t length) {
  return list_bytecode(compiler, text_in(bytes, length), false);
}

glvet_result* glvet_describe_effect(glvet_compiler* compiler, const char* bytes, size_t length) {
  return list_bytecode(compiler, text_in(bytes, length), true);
}

glvet_result* glvet_link(glvet_compiler* compiler, const glvet_options* options, const glvet_result* vertex,
                         const glvet_result* fragment) {
  return make_program(compiler, options, {vertex, fragment});
}

glvet_result* glvet_reflect(glvet_compiler* compiler, const glvet_options* options, const glvet_result* shader) {
  return make_program(compiler, options, {shader});
}
