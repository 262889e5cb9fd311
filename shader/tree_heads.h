#pragma once

#include <array>
#include <string_view>

#include "nodes.h"

namespace glvet {

// The word that starts each kind of statement in the text form.
inline constexpr auto kStatementHeads = std::to_array<std::string_view>(
    {"block", "expr", "var", "if", "for", "while", "do", "switch", "case", "break", "continue", "return", "discard"});
static_assert(kStatementHeads.size() == static_cast<size_t>(StmtKind::Discard) + 1);

}  // namespace glvet
