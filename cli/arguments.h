#pragma once

#include <optional>
#include <string>
#include <vector>

#include "settings.h"

namespace cli {

enum class Command { Check, Translate, Reflect, Preprocess, Batch };

struct Arguments {
  Command command{};
  Settings settings;
  std::vector<std::string> files;
  std::vector<std::string> outputs;
  std::optional<glvet::Stage> stage;
  bool link = false;
  bool json = false;
  unsigned jobs = 0;  // 0: one for each core
};

// Gives nothing once it has answered --help or --version. Throws UsageError.
std::optional<Arguments> parse_arguments(int argc, char** argv);

}  // namespace cli
