// The public names of enumerators, in the order of their values. The options take these words, the reflection's fields
// give them, and the sandbox's reader refuses a value that has none.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "engine.h"

namespace glvet {

enum class Preset : uint8_t { Desktop, Minimum };

template <typename... Words>
constexpr auto word_list(Words... words) {
  return std::array{std::string_view(words)...};
}

// One column of a table, such as its names.
template <const auto& kTable, auto kColumn>
inline constexpr auto kColumnOf = [] {
  std::array<std::string_view, kTable.size()> column;
  for (size_t row = 0; row < column.size(); ++row) column[row] = kTable[row].*kColumn;
  return column;
}();

constexpr auto words_of(FeedbackMode) { return word_list("interleaved", "separate"); }
constexpr auto words_of(Interpolation) { return word_list("smooth", "flat", "noperspective"); }
constexpr auto words_of(Precision) { return word_list("", "lowp", "mediump", "highp"); }
constexpr auto words_of(Preset) { return word_list("desktop", "minimum"); }
constexpr auto words_of(RegisterSet) { return word_list("bool", "int4", "float4", "sampler"); }
constexpr auto words_of(SamplerKeyword) { return word_list("sampler2D", "sampler3D", "samplerCube"); }
constexpr auto words_of(Sampling) { return word_list("center", "centroid", "sample"); }
constexpr auto words_of(Severity) { return word_list("error", "warning", "note"); }
constexpr auto words_of(SourceForm) { return word_list("glsl", "tree"); }
#if GLVET_DESKTOP
constexpr auto words_of(Spec) { return word_list("webgl1", "webgl2", "d3d9", "desktop"); }
#else
constexpr auto words_of(Spec) { return word_list("webgl1", "webgl2", "d3d9"); }
#endif
constexpr auto words_of(Stage) { return word_list("vertex", "fragment"); }
constexpr auto words_of(Target) { return kColumnOf<kTargets, &TargetInfo::name>; }
constexpr auto words_of(Warnings) { return word_list("browser", "portability"); }

template <typename T>
concept Worded = requires { words_of(T{}); };

template <Worded Enum>
inline constexpr auto kWordsOf = words_of(Enum{});

// How many of the last words a host may use, though no list shows them.
template <Worded Enum>
inline constexpr size_t kUnlistedWords = 0;
template <>
inline constexpr size_t kUnlistedWords<Target> =
    std::ranges::count_if(kTargets, [](const TargetInfo& row) { return row.traits.has(TargetTrait::Internal); });

}  // namespace glvet
