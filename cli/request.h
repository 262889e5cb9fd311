#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "job.h"
#include "system.h"

namespace cli {

struct Request {
  std::optional<std::string> id;
  Settings settings;
  Job job;
};

// Lays one line of a batch over `request`. Throws UsageError, after setting the id if the line has one.
void read_request(std::string_view line, Request& request);

}  // namespace cli
