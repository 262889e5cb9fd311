#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace glvet {

// What desktop GLSL lets a shader compile with, though it can then be part of no program.
enum class Flaw : uint8_t { None, NoMain, UndefinedFunction, OutputLocation, AttributeLocation, TwoWaysToClip };

constexpr std::string_view describe(Flaw flaw) {
  constexpr std::array<std::string_view, 6> kTexts = {
      "",
      "it has no 'void main()'",
      "it calls a function that it never defines; join the files of one stage into one",
      "an output shares a location, or lies past the last draw buffer",
      "an attribute lies past the last location",
      "it writes both gl_ClipVertex and gl_ClipDistance"};
  return kTexts[static_cast<size_t>(flaw)];
}

}  // namespace glvet
