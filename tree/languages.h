// The table of source languages, and the traits that tell them apart.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "enum_set.h"

namespace glvet {

enum class Trait : uint8_t {
  // What the source may hold, and so what a pass may write.
  FloatSuffix,       // 1.0f
  UnsignedIntegers,  // 1u
  BitOperators,      // and `%`
  IntegerFunctions,  // clamp, min, max and texelFetch of integers; an index may call a function
  WholeArrays,       // constructors, `=`, `==`, results, `.length()` and `float[2] a`
  InOutVariables,    // global `in` and `out`, which may be integers and structs
  UniformBlocks,
  DeclaredOutputs,  // a fragment shader's, with locations

  // What every device promises.
  WideIntegers,   // exact two's complement that divides towards zero; otherwise a float may stand in for one
  OptionalHighp,  // a fragment shader may lack highp

  // Rules.
  NeedsWebGL2,               // and `#version` stands on the first line
  AppendixA,                 // loops count, and indices follow from them
  LoopIndexedSamplers,       // an array of samplers takes an index that is not constant
  ConstantComma,             // `(1, 2)` is a constant expression
  BuiltinOverloading,        // a function may have a built-in's name, with other parameters
  SinglePrototype,           // a prototype may not be repeated
  MatchingInvariance,        // a fragment shader's input is invariant just if the vertex shader's output is
  GlobalInitializersRead,    // a global's initialiser may read uniforms and other globals
  UnusedAttributesTakeRoom,  // every declared attribute gets a location
  Bytecode,                  // it has no text, and its tree keeps to what every target can express
};
using Traits = EnumSet<Trait, uint64_t>;

// A set of keywords, built-ins and extensions: a column of builtins/words.def, and a tag in builtins/builtins.def.
enum class Vocabulary : uint8_t { Es100, Es300, Count };

enum class Version : uint8_t {
#define LANGUAGE(id, ...) id,
#include "languages.def"
#undef LANGUAGE
};

struct Language {
  Version version;
  uint16_t number;
  std::string_view profile;
  Vocabulary vocabulary;
  Traits traits;
};

namespace language_traits {
using enum Trait;
#define LANGUAGE(id, number, profile, vocabulary, ...) inline constexpr Traits k##id = __VA_ARGS__;
#include "languages.def"
#undef LANGUAGE
}  // namespace language_traits

inline constexpr std::array kLanguages = {
#define LANGUAGE(id, number, profile, vocabulary, ...) \
  Language{Version::id, number, profile, Vocabulary::vocabulary, language_traits::k##id},
#include "languages.def"
#undef LANGUAGE
};

// The language of a WebGL shader with no `#version`.
constexpr Version kDefaultVersion = kLanguages.front().version;

constexpr const Language& info(Version version) { return kLanguages[static_cast<size_t>(version)]; }
constexpr bool has(Version version, Trait trait) { return info(version).traits.has(trait); }

}  // namespace glvet
