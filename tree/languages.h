// The table of source languages, and the traits that tell them apart.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "enum_set.h"
#include "glvet_features.h"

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

  // Desktop GLSL, whose own rules are in validator/desktop/. Nothing else asks for the traits after the first.
  Desktop,
  Compatibility,  // fixed-function state
  Conversions,    // an integer becomes a float by itself
  UniformInitializers,
  ConstantCalls,  // a built-in function of constants is a constant expression, and a sequence is no array's size
  MatrixFromMatrix,
  PrecisionQualifiers,  // they mean nothing
  InOutBlocks,          // and instance names
  InOutAggregates,      // a varying may be a struct, and an attribute an array
  FragCoordLayouts,
  Locations,
  FunctionNamespace,  // a function and a variable may share a name
  LocalPrototypes,
  EmbeddedStructs,
  WrittenPosition,  // a vertex shader must write gl_Position
  WrittenVaryings,  // and each varying that the fragment shader reads
};
using Traits = EnumSet<Trait, uint64_t>;

// A set of keywords, built-ins and extensions: a column of builtins/words.def, and a tag in builtins/builtins.def.
enum class Vocabulary : uint8_t {
  Es100,
  Es300,
#if GLVET_DESKTOP
  Glsl110,
  Glsl120,
  Glsl130,
  Glsl140,
  Glsl150,
  Glsl150Compatibility,
  Glsl330,
  Glsl330Compatibility,
#endif
  Count
};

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

// Guards each call into a desktop/ folder, which a build without the feature lacks.
constexpr bool kHasDesktop = GLVET_DESKTOP;
constexpr bool kHasEditor = GLVET_EDITOR;

// The first row with the trait, among the desktop languages or among the others. There must be one.
constexpr const Language& first_language(Trait trait, bool is_desktop = false) {
  for (const Language& language : kLanguages) {
    if (language.traits.has(Trait::Desktop) == is_desktop && language.traits.has(trait)) return language;
  }
  return kLanguages.front();
}
constexpr const Language& first_desktop_language(Trait trait) { return first_language(trait, true); }

constexpr const Language& info(Version version) { return kLanguages[static_cast<size_t>(version)]; }
constexpr bool has(Version version, Trait trait) { return info(version).traits.has(trait); }

}  // namespace glvet
