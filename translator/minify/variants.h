// Joins the code of a source's variants into one text, in which `#if` picks each variant's own.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace glvet {

inline constexpr size_t kMaxKeptMacros = 8;
inline constexpr std::string_view kHighpMacro = "GL_FRAGMENT_PRECISION_HIGH";

// `codes` has an entry for each way to define the macros: bit n of its index is set if macro n is undefined. An entry
// is compact code, or none where the source is refused, as the result then is. At least one has code.
// Gives nothing if the variants differ in too many ways to join in bounded time.
std::optional<std::string> join_variants(std::span<const std::string_view> macros,
                                         std::span<const std::optional<std::string>> codes);

}  // namespace glvet
