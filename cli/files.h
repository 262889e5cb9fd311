// Finding, reading and writing files. Failures are thrown as UsageError.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "job.h"

namespace cli {

// Lets a report on a pair blame the right file.
struct UnreadableFile : UsageError {
  UnreadableFile(const std::string& message, std::string file) : UsageError(message), path(std::move(file)) {}
  std::string path;
};

// "vert", "fs" and the like.
std::optional<glvet::Stage> stage_of_word(std::string_view word);

// One shader or a pair, in the order given; `-` is standard input. Without `stage`, the names' endings decide, and
// where a pair's names say nothing the vertex shader is first. Bytecode's version token tells its stage.
std::vector<Source> read_sources(const std::vector<std::string>& paths, std::optional<glvet::Stage> stage,
                                 const Settings& settings);

struct FoundEntry {
  std::string path;
  std::string problem{};  // why it can't be checked, if the search could tell
};
struct FoundShaders {
  std::vector<FoundEntry> entries;
  size_t unknown_stage = 0;  // .glsl files left out
};
// Replaces each folder with the shaders below it, in the order of their paths. What can't be searched is an entry too.
FoundShaders find_shaders(const std::vector<std::string>& paths, bool stage_is_given, const Settings& settings);

// Where an output goes, once links are followed.
struct Destination {
  std::string name;     // as it was given; `-` is standard output
  int descriptor = -1;  // for `-`, /dev/stdout, /dev/fd/3 and the like
  std::string path{};   // otherwise: absolute, and free of links but for one to another process's open file
};
// Refuses outputs that would overwrite an input or each other. Call it while only the user's descriptors are open.
std::vector<Destination> find_destinations(const std::vector<std::string>& outputs,
                                           const std::vector<std::string>& inputs);

struct Output {
  Destination destination;
  std::string_view text;
};
// No file is replaced until all are written in full. The caller must be the only thread.
void write_outputs(std::span<const Output> outputs);
void write_standard_output(std::string_view text);

}  // namespace cli
