#pragma once

#include <optional>
#include <string>
#include <vector>

#include "settings.h"

namespace cli {

enum class Command { Check, Translate, Reflect, Preprocess, Tree, Batch };
enum class Format { Text, Json, Sarif, Github };

struct Arguments {
  Command command{};
  Settings settings;
  std::vector<std::string> files;
  std::vector<std::string> outputs;
  std::optional<glvet::Stage> stage;
  std::string pass = "validate";
  bool link = false;
  Format format = Format::Text;
  unsigned jobs = 0;  // 0: one for each core
  bool no_sandbox = false;
  std::optional<std::string> worker;
  std::optional<int64_t> deadline_ms;
};

// Gives nothing once it has answered --help or --version. Throws UsageError.
std::optional<Arguments> parse_arguments(int argc, char** argv);

// In the sandbox, with its worker running, unless the arguments say otherwise. Throws if that can't be set up.
glvet::Compiler make_compiler(const Arguments& arguments);

}  // namespace cli
