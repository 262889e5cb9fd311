// Writes well-typed pairs of shaders that link, for fuzzers and differential tests.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "choices.h"
#include "extensions.h"
#include "language.h"

namespace glvet::fuzz {

enum class Mode : uint8_t {
  // All of the language, with extensions. What the program computes may be undefined.
  Any,
  // Every driver computes the same: the program ends soon, reads nothing unset, depends on no order that the language
  // leaves open, and keeps to whole numbers that a float holds exactly. It paints a checksum of both stages' state, as
  // four whole numbers from 0 to 4095. The host covers the viewport with the attribute `position`, and gives the other
  // attributes (alike at each vertex), the uniforms and the solid 2D and cube textures whole numbers up to 1,000.
  Exact,
  // The program that Exact gives for the same choices, which tests run untranslated as their reference. It is spelled
  // without the shapes that Mesa gets wrong: `continue` in a switch inside a switch, a local that hides a name of its
  // loop's header, `?:`, `&&` or `||` in a constant, a matrix that is not square from one argument, and an indexed
  // swizzle of a block's member.
  Reference,
};

struct GeneratedProgram {
  Spec spec = Spec::WebGL1;
  ExtensionSet extensions;
  std::string vertex;
  std::string fragment;
};

// A desktop program needs a build with that feature.
GeneratedProgram generate_program(Choices& choices, Mode mode, bool is_desktop = false);

// Enough bytes for one program, the same on every platform.
std::vector<uint8_t> bytes_from_seed(uint32_t seed);

}  // namespace glvet::fuzz
