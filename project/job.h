// One shader or one pair, from text to results. Every subcommand works through this.
#pragma once

#include <glvet/glvet.hpp>
#include <optional>
#include <string>
#include <vector>

#include "errors.h"
#include "messages.h"
#include "settings.h"

namespace project {

struct Source {
  std::string name;  // empty in a batch
  glvet::Stage stage{};
  std::string text;
  bool is_bytecode = false;
  TextMap map{};                       // to the files that the text came from; empty in a batch
  std::optional<Settings> settings{};  // its own, in place of the job's
};

struct Job {
  std::vector<Source> sources;              // one, or a vertex and a fragment shader in that order
  bool preprocess = false;                  // and nothing else
  bool reflect = false;                     // a lone shader; a pair is always linked
  bool declarations = false;                // report each shader's own interface
  std::optional<std::string> tree_after{};  // only print the tree, after this pass
  bool lists_effect = false;                // only describe the one source, an effect
};

inline const Source& source_of(const Job& job, glvet::Stage stage) {
  return stage == glvet::Stage::Vertex ? job.sources.front() : job.sources.back();
}

struct Outcome {
  // The step with the gravest status.
  const glvet::Result& worst() const;
  Exit exit() const;
  // A valid program, or else the stage by itself.
  const glvet::Result& with_code(size_t index) const { return program && program->ok() ? *program : stages[index]; }
  std::optional<std::string_view> code(size_t index, glvet::Stage stage) const;

  std::vector<glvet::Result> stages;  // one for each source
  std::optional<glvet::Program> program;
  std::vector<std::vector<Message>> messages;  // for each stage, then for the program
  bool has_promoted_warning = false;           // by --warnings-as-errors
  std::vector<std::string> shipped;            // for each source, in place of the library's code
};

glvet::Spec spec_by_version(const Job& job);

// With no spec in the settings, the sources' `#version` decides.
Outcome run_job(glvet::Compiler& compiler, const Settings& settings, const Job& job);

}  // namespace project
