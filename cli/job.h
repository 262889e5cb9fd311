// One shader or one pair, from text to results. Every subcommand works through this.
#pragma once

#include <glvet/glvet.hpp>
#include <optional>
#include <string>
#include <vector>

#include "errors.h"
#include "settings.h"

namespace cli {

struct Source {
  std::string name;  // empty in a batch
  glvet::Stage stage{};
  std::string text;
  bool is_bytecode = false;
};

struct Job {
  std::vector<Source> sources;              // one, or a vertex and a fragment shader in that order
  bool preprocess = false;                  // and nothing else
  bool reflect = false;                     // a lone shader; a pair is always linked
  bool declarations = false;                // report each shader's own interface
  std::optional<std::string> tree_after{};  // only print the tree, after this pass
  bool lists_effect = false;                // only describe the one source, an effect
};

struct Outcome {
  // The step with the gravest status.
  const glvet::Result& worst() const;
  Exit exit() const;
  // A valid program, or else the stage by itself.
  const glvet::Result& with_code(size_t index) const { return program && program->ok() ? *program : stages[index]; }
  std::optional<std::string_view> code(size_t index, glvet::Stage stage) const;

  std::vector<glvet::Result> stages;  // one for each source
  std::optional<glvet::Program> program;
};

// Gives whether it had to swap a pair.
bool put_vertex_first(Job& job);

// With no spec in the settings, the sources' `#version` decides.
Outcome run_job(glvet::Compiler& compiler, const Settings& settings, const Job& job);

}  // namespace cli
