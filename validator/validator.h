#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "diagnostics.h"
#include "environment.h"
#include "interface.h"
#include "shader.h"
#include "source_map.h"

namespace glvet {

// GLSL, or the text form of docs/tree.md.
enum class SourceForm : uint8_t { Glsl, Tree };

struct Parsed;

// An answer for an editor.
struct Analysis {
  bool is_valid;
  std::vector<Diagnostic> diagnostics;
  std::string json;
};

// Judges shaders, one at a time, and reuses its pools for the next.
class Validator {
 public:
  Validator();
  ~Validator();
  Validator(const Validator&) = delete;
  Validator& operator=(const Validator&) = delete;

  // `environment` must outlive the result.
  std::optional<ValidShader> validate(std::string_view source, Stage stage, const Environment& environment,
                                      SourceForm form = SourceForm::Glsl);
  // The text that the parser would see, or bytecode's assembly. It is meaningless if there were errors.
  std::string preprocess(std::string_view source, Stage stage, const Environment& environment);

  // These two exist only with the feature `d3d9`. The first gives JSON; the second completes the interface of the last
  // shader, which was bytecode.
  std::string list_effect(std::string_view bytes, const Environment& environment);
  void add_registers(ShaderInterface& interface);

  // These two exist only with the feature `editor`. They give no ValidShader, so no code is made from mended text.
  Analysis analyze(std::string_view source, Stage stage, const Environment& environment);
  Analysis list_builtins(std::string_view source, Stage stage, const Environment& environment);

  // The diagnostics of the last call. The translator adds its own refusals.
  Diagnostics& diagnostics() { return diagnostics_; }
  // Whether the source asked if the macro is defined, or read it as a predefined one. `macro` must outlive the tree.
  bool has_tested(std::string_view macro);
  const SourceMap& sources() const { return sources_; }
  size_t pool_bytes() const { return shader_.tree.bytes(); }
  // The work of all calls so far.
  uint64_t work_steps() const { return earlier_steps_ + shader_.tree.work.steps(); }

 private:
  struct Stages;

  void start(std::string_view source, Stage stage, const Environment& environment);
  void charge_reading(std::string_view source);
  std::optional<ValidShader> validate_bytecode(std::string_view bytes);
  void refuse_if_overworked();
  std::optional<ValidShader> verdict();
  void judge(std::string_view source, const Parsed& parsed);

  Shader shader_;
  uint64_t earlier_steps_ = 0;
  SourceMap sources_;
  Diagnostics diagnostics_{shader_.tree, sources_};
  std::unique_ptr<Stages> stages_;
};

}  // namespace glvet
