#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "assertion.h"
#include "builtin_enums.h"
#include "language.h"
#include "names.h"
#include "types.h"

namespace glvet {

// The handle that a word of words.def, or a built-in's name, has in every compilation.
consteval NameId known_name(std::string_view text) {
  uint32_t index = 0;
  while (kKnownNames.at(index) != text) ++index;
  return {index};
}

enum class WordKind : uint8_t { Name, Keyword, Type, Reserved, Extension };

// What a known name means.
struct Word {
  std::array<WordKind, static_cast<size_t>(Vocabulary::Count)> kinds;
  TypeId type;
  uint16_t first_overload;
  uint8_t overload_count;
  uint8_t first_variable;
  uint8_t variable_count;

  WordKind kind(Vocabulary vocabulary) const { return kinds[static_cast<size_t>(vocabulary)]; }
  WordKind kind(Version version) const { return kind(info(version).vocabulary); }
};

extern const std::array<Word, kKnownNames.size()> kWords;

// Any other name is a plain one with no built-in meaning.
inline const Word& word(NameId name) { return kWords[name.index < kWords.size() ? name.index : 0]; }

}  // namespace glvet
