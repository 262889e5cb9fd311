#pragma once

#include <cstdint>

namespace glvet {

// Browsers' limits.
inline constexpr uint32_t kMaxTokenLengthWebGL1 = 256;
inline constexpr uint32_t kMaxTokenLengthWebGL2 = 1024;
inline constexpr uint32_t kMaxMacroCallDepth = 1000;     // calls in the arguments of calls
inline constexpr uint32_t kMaxPendingTokens = 10000;     // in the expansions that are open at a macro call
inline constexpr uint32_t kMaxPendingOperators = 10000;  // in an `#if` expression

// Ours, where browsers have none. They keep a compilation within a second and a gigabyte.
inline constexpr uint32_t kMaxSourceBytes = 32U << 20;  // with the host's macros
inline constexpr uint32_t kMaxTokens = 1U << 22;        // given to the parser
inline constexpr uint32_t kMaxMacroWork = 1U << 23;     // tokens read in directives or copied by macros
inline constexpr uint32_t kMaxPastedBytes = 1U << 20;   // in all the tokens that `##` makes
inline constexpr uint32_t kMaxPreprocessedBytes = 64U << 20;

}  // namespace glvet
