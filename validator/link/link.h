#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diagnostics.h"
#include "environment.h"
#include "link/interface.h"

namespace glvet {

enum class FeedbackMode : uint8_t { Interleaved, Separate };

// What the page has said about a program through the API.
struct LinkOptions {
  std::vector<std::pair<std::string, int32_t>> attribute_locations;  // the last binding of a name counts
  std::vector<std::string> feedback_varyings;
  FeedbackMode feedback_mode{};
};

// A leaf, flattened and named as `getActiveUniform` and its like name it.
struct ProgramVariable {
  std::string name;
  std::string mapped_name;
  TypeId type{};  // a keyword's type
  uint32_t size = 1;
  int32_t location = -1;  // of an attribute or a fragment output
  int32_t blend_index = -1;
  Precision precision{};
  bool active = false;
  // Of a block's member, by std140:
  uint32_t offset = 0;
  uint32_t array_stride = 0;
  uint32_t matrix_stride = 0;
  bool row_major = false;
};

struct ProgramBlock {
  std::string name;
  std::string mapped_name;
  uint32_t size = 0;
  std::vector<ProgramVariable> members;
};

// What the program statically uses, and every declared block.
struct ProgramInterface {
  std::vector<ProgramVariable> attributes;
  std::vector<ProgramVariable> uniforms;
  std::vector<ProgramVariable> varyings;
  std::vector<ProgramVariable> outputs;
  std::vector<ProgramVariable> feedback_varyings;
  std::vector<ProgramBlock> blocks;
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
// The same lists for one stage alone. It fails if that stage passes a limit by itself.
LinkResult reflect(LinkInput shader, const Environment& environment, const LinkOptions& options);

}  // namespace glvet
