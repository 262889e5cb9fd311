#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diagnostics.h"
#include "environment.h"
#include "interface.h"
#include "program_interface.h"

namespace glvet {

enum class FeedbackMode : uint8_t { Interleaved, Separate };

// What the page has said about a program through the API.
struct LinkOptions {
  std::vector<std::pair<std::string, int32_t>> attribute_locations;  // the last binding of a name counts
  std::vector<std::string> feedback_varyings;
  FeedbackMode feedback_mode{};
};

struct LinkResult {
  bool ok = false;
  std::vector<Diagnostic> diagnostics;
  ProgramInterface interface;  // empty unless `ok`
};

struct LinkInput {
  const ShaderInterface& interface;
  std::string_view source;  // to place diagnostics in
};

LinkResult link(LinkInput vertex, LinkInput fragment, const Environment& environment, const LinkOptions& options);
// Gives a link's lists for one stage alone. It fails if that stage passes a limit by itself.
LinkResult reflect(LinkInput shader, const Environment& environment, const LinkOptions& options);

}  // namespace glvet
