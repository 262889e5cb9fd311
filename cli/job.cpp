#include "job.h"

#include <algorithm>
#include <utility>

namespace cli {
namespace {

std::string_view skip_blanks(std::string_view text) {
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\v\f"), text.size()));
    size_t end = 0;
    if (text.starts_with("//")) {
      end = std::min(text.find_first_of("\r\n"), text.size());
    } else if (text.starts_with("/*")) {
      end = std::min(text.find("*/", 2), text.size() - 2) + 2;
    } else {
      return text;
    }
    text.remove_prefix(end);
  }
}

// Lenient on purpose: WebGL 2 is the spec that can say what is wrong with a misplaced or unknown 3.x version.
bool asks_for_es3(const Source& source) {
  std::string_view text = source.text;
  for (const std::string_view part : {"#", "version", "3"}) {
    text = skip_blanks(text);
    if (!text.starts_with(part)) return false;
    text.remove_prefix(part.size());
  }
  return true;
}

glvet::Spec spec_by_version(const Job& job) {
  if (job.sources.front().is_bytecode) return glvet::Spec::Direct3D9;
  return std::ranges::any_of(job.sources, asks_for_es3) ? glvet::Spec::WebGL2 : glvet::Spec::WebGL1;
}

}  // namespace

const glvet::Result& Outcome::worst() const {
  return program ? *program : *std::ranges::max_element(stages, {}, &glvet::Result::status);
}

Exit Outcome::exit() const {
  switch (worst().status()) {
    case glvet::Status::Valid: return Exit::Valid;
    case glvet::Status::Refused: return Exit::Refused;
    default: return Exit::Failed;
  }
}

std::optional<std::string_view> Outcome::code(size_t index, glvet::Stage stage) const {
  return with_code(index).code(stage);
}

bool put_vertex_first(Job& job) {
  const bool swapped = job.sources.front().stage > job.sources.back().stage;
  if (swapped) std::ranges::reverse(job.sources);
  return swapped;
}

Outcome run_job(glvet::Compiler& compiler, const Settings& settings, const Job& job) {
  const glvet::Options options = make_options(settings, spec_by_version(job));
  Outcome outcome;
  if (job.lists_effect) {
    outcome.stages.push_back(compiler.describe_effect(job.sources.front().text));
    return outcome;
  }
  if (job.preprocess || job.tree_after) {
    for (const Source& source : job.sources) {
      outcome.stages.push_back(job.tree_after ? compiler.print_tree(options, source.stage, source.text, *job.tree_after)
                                              : compiler.preprocess(options, source.stage, source.text));
    }
    return outcome;
  }

  std::vector<glvet::Shader> shaders;
  shaders.reserve(job.sources.size());
  for (const Source& source : job.sources) shaders.push_back(compiler.compile(options, source.stage, source.text));
  if (std::ranges::all_of(shaders, &glvet::Result::ok)) {
    if (shaders.size() == 2) {
      outcome.program = compiler.link(options, shaders[0], shaders[1]);
    } else if (job.reflect) {
      outcome.program = compiler.reflect(options, shaders[0]);
    }
  }
  for (glvet::Shader& shader : shaders) outcome.stages.push_back(std::move(shader));
  return outcome;
}

}  // namespace cli
