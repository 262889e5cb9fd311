// Shows the table of options to clients, and sets an option by its row.
#include <algorithm>

#include "heeded_switches.h"
#include "option_stores.h"

namespace glvet {
namespace {

static_assert(same_value(GLVET_WEBGL2, Spec::WebGL2) && same_value(GLVET_SEPARATE, FeedbackMode::Separate));
static_assert(same_value(GLVET_FROM_TREE, SourceForm::Tree));

constexpr OptionRow kOptions[] = {
#define MEMBER(path) member_store([](glvet_options& options) { return &options.path; })
#define OPTION(...) {__VA_ARGS__},
#include "options.def"
#undef OPTION
#undef MEMBER
};

constexpr const OptionRow* find_option(std::optional<std::string_view> key) {
  const OptionRow* row = std::ranges::find(kOptions, key, &OptionRow::key);
  return row == std::end(kOptions) ? nullptr : row;
}

// A key that is not in the table doesn't compile.
consteval const OptionRow* option_row(std::string_view key) { return &kOptions[find_option(key) - kOptions]; }

WordSpan listed_choices(const OptionRow& row) {
  return row.store.choices.first(row.store.choices.size() - row.store.unlisted_choices);
}

WordSpan catalog_words(glvet_catalog catalog) {
  switch (catalog) {
    case GLVET_CATALOG_EXTENSIONS: return listed_choices(*option_row("extensions"));
    case GLVET_CATALOG_LIMITS: return kLimitStore.names;
    case GLVET_CATALOG_PRESETS: return kWordsOf<Preset>;
    case GLVET_CATALOG_TARGETS: return listed_choices(*option_row("target"));
    case GLVET_CATALOG_SWITCHES: return kSwitchStore.names.subspan(kSwitchGroupCount);
    case GLVET_CATALOG_SWITCH_SUMMARIES:
      return WordSpan(kColumnOf<kSwitchRows, &SwitchRow::summary>).subspan(kSwitchGroupCount);
    case GLVET_CATALOG_SWITCH_GROUPS: return kSwitchStore.names.first(kSwitchGroupCount);
    default: return {};
  }
}

// `{}` past the end.
std::string_view word_at(WordSpan words, size_t index) {
  return index < words.size() ? words[index] : std::string_view();
}

// Whether `words` has the word, or is empty and so allows any.
bool find_word(WordSpan words, std::string_view word, bool ignores_case, size_t& index) {
  const auto same = [ignores_case](char a, char b) { return ignores_case ? lower_case(a) == lower_case(b) : a == b; };
  for (index = 0; index < words.size(); ++index) {
    if (std::ranges::equal(words[index], word, same)) return true;
  }
  return words.empty();
}

void follow_spec(glvet_options& options) {
  Environment& environment = options.compile.environment;
  options.compile.translation.reads_desktop = environment.spec == Spec::Desktop;
  environment.is_weakest_device = options.preset == Preset::Minimum;
  for (size_t index = 0; index < kLimitCount; ++index) {
    const LimitInfo& row = kLimits[index];
    const int32_t minimum = environment.spec == Spec::WebGL1 ? row.webgl1_minimum : row.webgl2_minimum;
    environment.limits[static_cast<Limit>(index)] =
        options.limit_overrides[index].value_or(options.preset == Preset::Minimum ? minimum : row.desktop);
  }
}

using CallerText = std::optional<std::string_view>;  // nothing for a null pointer

bool store_setting(glvet_options* options, const OptionRow& row, CallerText name, Setting setting) {
  const OptionStore& store = row.store;
  if (!options || !name || (store.shape != GLVET_MAP && !name->empty())) return false;
  setting.name = *name;
  if (!find_word(store.names, *name, false, setting.name_index) || !store.set(*options, setting)) return false;
  follow_spec(*options);
  return true;
}

bool set_text(glvet_options* options, const OptionRow* row, CallerText name, CallerText text) {
  if (!row || row->store.type != GLVET_TEXT || !text) return false;
  Setting setting = {.text = *text};
  return find_word(row->store.choices, *text, row->store.ignores_case, setting.choice) &&
         store_setting(options, *row, name, setting);
}

bool numbers_fit(const OptionRow& row, std::span<const double> numbers) {
  if (numbers.size() != (row.store.type == GLVET_RANGE ? 2 : 1)) return false;
  const double first = numbers.front();
  switch (row.store.type) {
    case GLVET_BOOLEAN: return first == 0 || first == 1;
    case GLVET_INTEGER: return first >= row.least && first <= row.most && first == static_cast<int32_t>(first);
    default: return row.store.type == GLVET_RANGE;
  }
}

bool set_numbers(glvet_options* options, const OptionRow* row, CallerText name, std::span<const double> numbers) {
  return row && numbers_fit(*row, numbers) && store_setting(options, *row, name, {.numbers = numbers});
}

bool set_number(glvet_options* options, const OptionRow* row, CallerText name, int64_t value) {
  return set_numbers(options, row, name, std::array{static_cast<double>(value)});
}

bool set_choice(glvet_options* options, const OptionRow* row, int choice) {
  return set_text(options, row, "", word_at(row->store.choices, static_cast<size_t>(choice)));
}

std::string_view option_text(const OptionRow& row, glvet_option_key key) {
  switch (key) {
    case GLVET_OPTION_KEY: return row.key;
    case GLVET_OPTION_FLAG: return row.flag;
    case GLVET_OPTION_OFF_FLAG: return row.off_flag;
    case GLVET_OPTION_SYNTAX: return row.syntax;
    case GLVET_OPTION_IMPLIED: return row.implied;
    case GLVET_OPTION_NOUN: return row.noun;
    case GLVET_OPTION_RULE: return row.rule;
    case GLVET_OPTION_HELP: return row.help;
    default: return {};
  }
}

}  // namespace
}  // namespace glvet

using namespace glvet;

const char* glvet_version() { return GLVET_VERSION; }

const char* glvet_catalog_entry(glvet_catalog catalog, size_t index, size_t* length) {
  return text_out(word_at(catalog_words(catalog), index), length);
}

size_t glvet_option_count() { return std::size(kOptions); }

const char* glvet_option_text(size_t option, glvet_option_key key, size_t* length) {
  return text_out(option < std::size(kOptions) ? option_text(kOptions[option], key) : std::string_view(), length);
}

int64_t glvet_option_number(size_t option, glvet_option_key key) {
  if (option >= std::size(kOptions)) return 0;
  const OptionRow& row = kOptions[option];
  switch (key) {
    case GLVET_OPTION_SCOPE: return row.scope;
    case GLVET_OPTION_SHAPE: return row.store.shape;
    case GLVET_OPTION_TYPE: return row.store.type;
    case GLVET_OPTION_IGNORES_UNKNOWN: return row.ignores_unknown;
    default: return 0;
  }
}

const char* glvet_option_word(size_t option, glvet_option_key key, size_t index, size_t* length) {
  WordSpan words;
  if (option < std::size(kOptions) && key == GLVET_OPTION_NAMES) words = kOptions[option].store.names;
  if (option < std::size(kOptions) && key == GLVET_OPTION_CHOICES) words = listed_choices(kOptions[option]);
  return text_out(word_at(words, index), length);
}

glvet_options* glvet_options_create() { return new glvet_options; }

void glvet_options_destroy(glvet_options* options) { delete options; }

bool glvet_options_set_text(glvet_options* options, const char* key, size_t key_length, const char* name,
                            size_t name_length, const char* text, size_t length) {
  return set_text(options, find_option(text_in(key, key_length)), text_in(name, name_length), text_in(text, length));
}

bool glvet_options_set_numbers(glvet_options* options, const char* key, size_t key_length, const char* name,
                               size_t name_length, const double* numbers, size_t count) {
  return numbers &&
         set_numbers(options, find_option(text_in(key, key_length)), text_in(name, name_length), {numbers, count});
}

int64_t glvet_options_limit(const glvet_options* options, const char* name, size_t length, glvet_limit_key key) {
  const CallerText word = text_in(name, length);
  size_t index = 0;
  if (!options || !word || !find_word(kLimitStore.names, *word, false, index)) return 0;
  const auto limit = static_cast<Limit>(index);
  switch (key) {
    case GLVET_LIMIT_VALUE: return options->compile.environment.limits[limit];
    case GLVET_LIMIT_LEAST: return bounds_of(limit).least;
    case GLVET_LIMIT_MOST: return bounds_of(limit).most;
    default: return 0;
  }
}

bool glvet_options_heeds_switch(const glvet_options* options, const char* name, size_t length) {
  const CallerText word = text_in(name, length);
  size_t named = 0;
  if (!options || !word || !find_word(kSwitchStore.names, *word, false, named)) return false;
  for (size_t row = kSwitchGroupCount; row < kSwitchRows.size(); ++row) {
    const auto which = static_cast<Switch>(row - kSwitchGroupCount);
    if (covers_switch(named, row) && heeds(options->compile.translation, which)) return true;
  }
  return false;
}

// The named setters. A new option needs none.

bool glvet_options_set_spec(glvet_options* options, glvet_spec spec) {
  return set_choice(options, option_row("spec"), spec);
}

bool glvet_options_set_source_form(glvet_options* options, glvet_source_form form) {
  return set_choice(options, option_row("sourceForm"), form);
}

bool glvet_options_set_extension(glvet_options* options, const char* name, size_t length, bool enabled) {
  const CallerText word = text_in(name, length);
  size_t index = 0;
  if (!options || !word ||
      !find_word(catalog_words(GLVET_CATALOG_EXTENSIONS), *word, kExtensionStore.ignores_case, index))
    return false;
  options->compile.environment.extensions.set(kExtensions[index].id, enabled);
  options->compile.answered.extensions.add(kExtensions[index].id);
  return true;
}

bool glvet_options_set_preset(glvet_options* options, const char* name, size_t length) {
  return set_text(options, option_row("preset"), "", text_in(name, length));
}

bool glvet_options_set_limit(glvet_options* options, const char* name, size_t length, int64_t value) {
  return set_number(options, option_row("limits"), text_in(name, length), value);
}

bool glvet_options_set_macro(glvet_options* options, const char* name, size_t length, const char* replacement,
                             size_t replacement_length) {
  return set_text(options, option_row("defines"), text_in(name, length), text_in(replacement, replacement_length));
}

bool glvet_options_set_target(glvet_options* options, const char* name, size_t length) {
  return set_text(options, option_row("target"), "", text_in(name, length));
}

bool glvet_options_set_switch(glvet_options* options, const char* name, size_t length, bool on) {
  return set_number(options, option_row("switches"), text_in(name, length), on);
}

bool glvet_options_set_loop_budget(glvet_options* options, int64_t iterations) {
  return set_number(options, option_row("loopBudget"), "", iterations);
}

bool glvet_options_set_point_size_range(glvet_options* options, float least, float most) {
  return set_numbers(options, option_row("pointSizeRange"), "", std::array<double, 2>{least, most});
}

bool glvet_options_set_name_hash(glvet_options* options, glvet_name_hash hash, void* context) {
  if (!options) return false;
  options->compile.translation.name_hash = {hash, hash ? context : nullptr};
  return true;
}

bool glvet_options_bind_attribute(glvet_options* options, const char* name, size_t length, int64_t location) {
  return set_number(options, option_row("attributeLocations"), text_in(name, length), location);
}

bool glvet_options_add_feedback_varying(glvet_options* options, const char* name, size_t length) {
  return set_text(options, option_row("transformFeedback.varyings"), "", text_in(name, length));
}

bool glvet_options_set_feedback_mode(glvet_options* options, glvet_feedback_mode mode) {
  return set_choice(options, option_row("transformFeedback.mode"), mode);
}
