// What the HLSL compiler leaves in comments: the constant table (CTAB) and a preshader (PRES).
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "d3d9/bytecode.h"
#include "diagnostics.h"

namespace glvet::d3d9 {

constexpr bool is_comment(uint32_t token) { return (token & 0x8000FFFF) == 0xFFFE; }
constexpr uint32_t comment_tokens(uint32_t token) { return token >> 16; }

inline bool has_tag(std::string_view bytes, Extent comment, std::string_view tag) {
  return bytes.substr(comment.offset, comment.length).starts_with(tag);
}
inline Extent after_tag(Extent comment) { return {comment.offset + kTokenBytes, comment.length - kTokenBytes}; }

// A name as printable ASCII, with `\xNN` for each other byte.
std::string printable(std::string_view name);

bool read_constant_table(std::string_view bytes, Extent table, std::vector<RegisterRange>& constants,
                         Diagnostics& diagnostics);
// Finds what the preshader reads, and leaves its instructions alone.
bool read_preshader(std::string_view bytes, Extent code, Preshader& preshader, Diagnostics& diagnostics);

}  // namespace glvet::d3d9
