#include "checked_calls.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "cost.h"
#include "link/collect_interface.h"
#include "options.h"
#include "validator.h"
#include "verify/verify.h"

namespace glvet::fuzz {
namespace {

using sandbox::FrameKind;
using sandbox::Question;

constexpr size_t kMostLogBytes = 1'000'000;
constexpr size_t kBytesPerStep = 4;
// Beyond the last key of any kind, as an unknown key is harmless.
constexpr int kKeyCount = 24;

void read_text(const char* text, const size_t& length) {
  require(text == nullptr || std::strlen(text) == length, "text has the length that comes with it");
}

// Fields may share a struct, so the whole tree can be far larger than the result.
void read_variable(const glvet_variable* variable, uint32_t& budget) {
  for (int key = 0; key < kKeyCount; ++key) {
    size_t length = 0;
    read_text(glvet_variable_text(variable, key, &length), length);
    glvet_variable_number(variable, key);
  }
  for (size_t index = 0; budget > 0 && index < glvet_variable_field_count(variable); ++index) {
    read_variable(glvet_variable_field(variable, index), --budget);
  }
}

void check_code_is_valid(const glvet_options& options, Stage stage, const std::string& code) {
  const Target target = options.compile.translation.target;
  if (spirv_folder() != nullptr && has_trait(target, TargetTrait::Binary)) {
    const std::string name = std::to_string(std::hash<std::string>{}(code));
    std::ofstream(std::string(spirv_folder()) + "/" + name + ".spv", std::ios::binary) << code;
  }
  if (target != Target::Essl && target != Target::Essl300) return;
  Environment environment = options.compile.environment;
  environment.language_rules_only = true;
  environment.macros.clear();
  if (target == Target::Essl300 || environment.spec > Spec::WebGL2) environment.spec = Spec::WebGL2;
  static Validator validator;
  if (validator.validate(code, stage, environment)) return;
  require(false, "ESSL output validates again", code + info_log(validator.diagnostics().take()));
}

// Makes the call on a new compiler, and on one that has served every earlier input. `input_bytes` is the size of the
// results that the call reads.
template <typename Call>
Result checked_call(const Question& question, size_t input_bytes, Call call) {
  static glvet_compiler veteran{make_local_engine()};
  glvet_compiler fresh{make_local_engine()};
  Result result(call(&fresh));
  const uint64_t earlier_loads = loads_made();
  const Result again(call(&veteran));
  const uint64_t loads = loads_made() - earlier_loads;
  const std::string bytes = bytes_of(result->reply);
  // The tree, code, logs and a link's lists have limits on their size, in place of a charge.
  const size_t bytes_handled = input_bytes + result->reply.pool_bytes + bytes.size();
  check_cost(loads, fresh.engine->work_steps() + bytes_handled / kBytesPerStep);
  require(bytes == bytes_of(again->reply) && result->log == again->log, "a reused compiler gives the same bytes");

  const Status status = result->reply.status;
  const std::string& log = result->log;
  require(status == Status::Valid || status == Status::Refused, "there is a verdict", log);
  const bool has_error = log.starts_with("ERROR: ") || log.find("\nERROR: ") != std::string::npos;
  require(has_error == (status == Status::Refused), "a refusal, and nothing else, has an error", log);
  require(log.size() < kMostLogBytes, "the log is short");
  // The broker checks that text is ASCII, that ranges lie in the source and that layouts lie in their buffers.
  const auto decoded = sandbox::decode_reply(bytes, question);
  require(decoded && bytes_of(*decoded) == bytes, "the broker would take the reply unchanged", log);
  read_everything(*result);
  return result;
}

Question question_about(const glvet_options& options, std::initializer_list<const glvet_result*> shaders) {
  const Target target = options.compile.translation.target;
  Question question = {FrameKind::Link, {}, target, info(target).traits};
  for (const glvet_result* shader : shaders) {
    question.source_sizes[static_cast<size_t>(shader->origin->stage)] = shader->origin->source.size();
  }
  return question;
}

}  // namespace

void require(bool holds, std::string_view what, std::string_view evidence) {
  if (holds) return;
  std::fprintf(stderr, "%s\nIt does not hold that %s.\n", std::string(evidence).c_str(), std::string(what).c_str());
  std::abort();
}

std::string bytes_of(const Reply& reply) {
  sandbox::Outbox outbox;
  return std::string(sandbox::encode_reply(reply, outbox).substr(sizeof(sandbox::FrameHeader)));
}

void read_everything(const glvet_result& result) {
  size_t length = 0;
  read_text(glvet_result_log(&result, &length), length);
  for (int key = 0; key < kKeyCount; ++key) {
    for (size_t index = 0; index < glvet_result_diagnostic_count(&result); ++index) {
      read_text(glvet_diagnostic_text(glvet_result_diagnostic(&result, index), key, &length), length);
      glvet_diagnostic_number(glvet_result_diagnostic(&result, index), key);
    }
  }
  uint32_t budget = 200;
  for (glvet_list list = 0; list <= GLVET_LIST_REGISTERS; ++list) {
    for (size_t index = 0; budget > 0 && index < glvet_result_variable_count(&result, list); ++index) {
      read_variable(glvet_result_variable(&result, list, index), --budget);
    }
  }
  for (glvet_binding_list list = 0; list <= GLVET_BINDING_OUTPUTS; ++list) {
    const size_t last = glvet_binding_count(&result, list) - 1;
    for (int key = 0; key < kKeyCount; ++key) {
      read_text(glvet_binding_text(&result, list, last, key, &length), length);
      glvet_binding_number(&result, list, last, key);
    }
  }
  for (const glvet_stage stage : {GLVET_VERTEX, GLVET_FRAGMENT}) {
    const char* code = glvet_result_code(&result, stage, &length);
    if (glvet_result_number(&result, GLVET_RESULT_CODE_IS_BINARY) == 0) read_text(code, length);
    for (glvet_hlsl_list list = 0; list <= GLVET_HLSL_OUTPUTS; ++list) {
      const size_t last = glvet_hlsl_count(&result, stage, list) - 1;
      for (int key = 0; key < kKeyCount; ++key) {
        read_text(glvet_hlsl_text(&result, stage, list, last, key, &length), length);
        glvet_hlsl_number(&result, stage, list, last, key);
      }
    }
  }
}

Result checked_preprocess(const glvet_options& options, Stage stage, std::string_view source) {
  const Question question = sandbox::question_of(FrameKind::Preprocess, {stage, source, options.compile});
  return checked_call(question, 0, [&](glvet_compiler* compiler) {
    return glvet_preprocess(compiler, &options, static_cast<glvet_stage>(stage), source.data(), source.size());
  });
}

Result checked_compile(const glvet_options& options, Stage stage, std::string_view source) {
  PassVerifier verifier;
  glvet_options observed = options;
  observed.compile.translation.observer = verifier.observer();
  const Question question = sandbox::question_of(FrameKind::Compile, {stage, source, options.compile});
  Result shader = checked_call(question, 0, [&](glvet_compiler* compiler) {
    glvet_result* result =
        glvet_compile(compiler, &observed, static_cast<glvet_stage>(stage), source.data(), source.size());
    // Once is enough, and the result must not keep the verifier.
    observed.compile.translation.observer = result->origin->options.translation.observer = {};
    return result;
  });
  if (const auto& output = shader->reply.output_of(stage)) {
    const std::string faults = verifier.take_faults();
    require(faults.empty(), "the verifier accepts the tree after each pass", output->bytes + faults);
    check_code_is_valid(options, stage, output->bytes);
  }
  return shader;
}

void checked_program(const glvet_options& options, std::string_view vertex, std::string_view fragment) {
  const Result shaders[] = {checked_compile(options, Stage::Vertex, vertex),
                            checked_compile(options, Stage::Fragment, fragment)};
  bool are_valid = true;
  for (const Result& shader : shaders) {
    are_valid &= shader->reply.status == Status::Valid;
    if (shader->reply.status != Status::Valid) continue;
    checked_call(question_about(options, {shader.get()}), bytes_of(shader->reply).size(),
                 [&](glvet_compiler* compiler) { return glvet_reflect(compiler, &options, shader.get()); });
  }
  if (!are_valid) return;
  const Result program = checked_call(
      question_about(options, {shaders[0].get(), shaders[1].get()}),
      bytes_of(shaders[0]->reply).size() + bytes_of(shaders[1]->reply).size(),
      [&](glvet_compiler* compiler) { return glvet_link(compiler, &options, shaders[0].get(), shaders[1].get()); });
  for (const Result& shader : shaders) {
    const Stage stage = shader->origin->stage;
    const auto& output = program->reply.output_of(stage);
    if (output && output->bytes != shader->reply.output_of(stage)->bytes)
      check_code_is_valid(options, stage, output->bytes);
  }
}

}  // namespace glvet::fuzz
