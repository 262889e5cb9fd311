// The form of a row of options.def, and how a member's type becomes the row's store.
#pragma once

#include <concepts>
#include <span>
#include <utility>

#include "handles.h"

namespace glvet {

using WordSpan = std::span<const std::string_view>;

// One value for an option, once it has the row's type, and is among the row's words or inside its range.
struct Setting {
  std::string_view name{};  // of a map's entry
  size_t name_index = 0;    // among the store's `names`
  std::string_view text{};
  size_t choice = 0;  // the text's index among the store's `choices`
  std::span<const double> numbers{};
};

// What an option takes, and where that goes.
struct OptionStore {
  glvet_option_shape shape = GLVET_ONE;
  glvet_value_type type = GLVET_TEXT;
  WordSpan names{};    // the names that a map takes; any name, if there are none
  WordSpan choices{};  // the same for text
  size_t unlisted_choices = 0;
  bool ignores_case = false;
  bool (*set)(glvet_options&, const Setting&) = nullptr;  // False if the value breaks the row's `rule`.
};

struct OptionRow {
  std::string_view key;     // a dot leads into a nested object
  std::string_view flag;    // with commas between its spellings
  std::string_view syntax;  // of the flag's value, for help
  glvet_option_scope scope;
  OptionStore store;
  int32_t least = 0;  // an integer's range
  int32_t most = INT32_MAX;
  bool ignores_unknown = false;  // A request may pass on all that a page has; a flag is still refused.
  std::string_view off_flag{};   // for a map of booleans: the flag that sets an entry to false
  std::string_view implied{};    // for a map: the value where the flag gives only a name
  std::string_view noun;         // for "there is no NOUN 'x'" and "5 is out of range for the NOUN"
  std::string_view rule{};       // what the store's `set` asks beyond the type and the range
  std::string_view help;
};

template <typename T>
constexpr OptionStore store_for(const T*) {
  if constexpr (Worded<T>) return {.choices = kWordsOf<T>, .unlisted_choices = kUnlistedWords<T>};
  return {.type = std::same_as<T, bool> ? GLVET_BOOLEAN : std::integral<T> ? GLVET_INTEGER : GLVET_TEXT};
}
template <typename T>
constexpr OptionStore store_for(const std::vector<T>*) {
  OptionStore store = store_for(static_cast<const T*>(nullptr));
  store.shape = GLVET_LIST;
  return store;
}
template <typename T>
constexpr OptionStore store_for(const std::vector<std::pair<std::string, T>>*) {
  OptionStore store = store_for(static_cast<const T*>(nullptr));
  store.shape = GLVET_MAP;
  return store;
}

template <typename T>
void store_in(T& member, const Setting& setting) {
  if constexpr (Worded<T>) {
    member = static_cast<T>(setting.choice);
  } else if constexpr (std::integral<T>) {
    member = static_cast<T>(setting.numbers.front());
  } else {
    member = setting.text;
  }
}
template <typename T>
void store_in(std::vector<T>& list, const Setting& setting) {
  store_in(list.emplace_back(), setting);
}
// A name that is set twice has two entries, of which its user takes the last.
template <typename T>
void store_in(std::vector<std::pair<std::string, T>>& map, const Setting& setting) {
  store_in(map.emplace_back(setting.name, T{}).second, setting);
}

// `Locate` is a function object that gives the address of a member of the options.
template <typename Locate>
constexpr OptionStore member_store(Locate) {
  OptionStore store = store_for(std::invoke_result_t<Locate, glvet_options&>());
  store.set = [](glvet_options& options, const Setting& setting) {
    store_in(*Locate()(options), setting);
    return true;
  };
  return store;
}

}  // namespace glvet
