// Finding, reading and writing files. Failures are thrown as UsageError.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "job.h"

namespace cli {

// "vert", "fs" and the like.
std::optional<glvet::Stage> stage_of_word(std::string_view word);

// One shader or a pair, in the order given; `-` is standard input. Without `stage`, the names' endings decide, and
// where a pair's names say nothing the vertex shader is first.
std::vector<Source> read_sources(const std::vector<std::string>& paths, std::optional<glvet::Stage> stage);

struct FoundShaders {
  std::vector<std::string> paths;
  size_t unknown_stage = 0;  // .glsl files left out
};
// Replaces each folder with the shaders below it, in the order of their paths.
FoundShaders find_shaders(const std::vector<std::string>& paths, bool stage_is_given, glvet::SourceForm form);

struct Output {
  std::string path;  // `-` is standard output
  std::string_view text;
};
// No file is replaced until all are written in full.
void write_outputs(std::span<const Output> outputs);
void write_standard_output(std::string_view text);

}  // namespace cli
