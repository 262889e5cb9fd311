#include "bytecode.h"

#include <algorithm>

namespace project {

bool has_bytecode_ending(std::string_view lower_case_ending) {
  return lower_case_ending == ".vso" || lower_case_ending == ".pso" || lower_case_ending == ".fxb";
}

std::optional<glvet::Stage> stage_of_bytecode(std::string_view bytes) {
  const std::string_view kind = bytes.substr(std::min<size_t>(bytes.size(), 2), 2);
  if (kind == "\xFE\xFF") return glvet::Stage::Vertex;
  return kind == "\xFF\xFF" ? std::optional(glvet::Stage::Fragment) : std::nullopt;
}

bool is_effect(const Source& source) {
  // fx_2_0's tag, or XNA's before it.
  return source.is_bytecode &&
         (source.text.starts_with("\x01\x09\xFF\xFE") || source.text.starts_with("\xCF\x0B\xF0\xBC"));
}

void expand_effect(glvet::Compiler& compiler, const Settings& settings, bool may_list, Job& job) {
  if (job.sources.size() != 1 || !is_effect(job.sources[0]) || job.preprocess) return;
  job.lists_effect =
      may_list && !settings.has("pass") && !settings.has("vertexIndex") && !settings.has("fragmentIndex");
  if (job.lists_effect) return;

  Source source = std::move(job.sources[0]);
  job.sources.clear();
  glvet::Options options = make_options(settings, glvet::Spec::Direct3D9);
  options.set_target("none");
  for (const glvet::Stage stage : {glvet::Stage::Vertex, glvet::Stage::Fragment}) {
    const glvet::Shader shader = compiler.compile(options, stage, source.text);
    const auto has = [&](std::string_view name) {
      return std::ranges::count(shader.diagnostics(), name, &glvet::Diagnostic::name) > 0;
    };
    // A fault of the whole effect is reported once, and a pass with no shader at all for its last stage.
    const bool is_whole_fault = has("bad-effect") || has("no-such-pass");
    if (has("pass-lacks-shader") && (stage == glvet::Stage::Vertex || !job.sources.empty())) continue;
    source.stage = stage;
    job.sources.push_back(source);
    if (is_whole_fault) return;
  }
}

}  // namespace project
