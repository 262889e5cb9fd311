#include "settings.h"

#include <algorithm>

#include "errors.h"

namespace project {
namespace {

const glvet::Option& option_named(std::string_view key) {
  const auto found = std::ranges::find(option_table(), key, &glvet::Option::key);
  if (found == option_table().end()) host::fail("the library has no option " + in_quotes(key));
  return *found;
}

// Why the library refused a setting.
std::string complaint(const Setting& setting) {
  const glvet::Option& option = *setting.option;
  const std::string noun(option.noun);
  const auto unknown = [&noun](std::string_view word, std::span<const std::string_view> choices) {
    return "there is no " + noun + " " + in_quotes(word) + "; choose from " + join(choices);
  };
  if (!option.names.empty() && std::ranges::count(option.names, setting.name) == 0) {
    return unknown(setting.name, option.names);
  }
  if (!option.choices.empty() && std::ranges::count(option.choices, setting.text) == 0) {
    return unknown(setting.text, option.choices);
  }
  const std::string subject =
      "the " + noun + (option.shape == glvet::OptionShape::Map ? " " + in_quotes(setting.name) : "");
  if (option.type == glvet::ValueType::Integer && option.rule.empty()) {
    return std::to_string(static_cast<int64_t>(setting.numbers.front())) + " is out of range for " + subject;
  }
  return ("cannot set " + subject + ": ").append(option.rule);
}

// Gives the complaint about the first setting that the library refuses.
std::string apply_settings(const Settings& settings, glvet::Options& options) {
  for (const Setting& setting : settings.all()) {
    const glvet::Option& option = *setting.option;
    const bool is_set = option.type == glvet::ValueType::Text
                            ? options.set_text(option.key, setting.text, setting.name)
                            : options.set_numbers(option.key, setting.numbers, setting.name);
    if (!is_set) return complaint(setting);
  }
  return "";
}

}  // namespace

const std::vector<glvet::Option>& option_table() {
  static const std::vector<glvet::Option> table = glvet::option_table();
  return table;
}

void Settings::add_text(std::string_view key, std::string_view text) {
  add({.option = &option_named(key), .text = std::string(text)});
}

void Settings::turn_on(std::string_view switch_name) {
  add({.option = &option_named("switches"), .name = std::string(switch_name), .numbers = {1}});
}

void Settings::define(std::string_view macro, std::string_view replacement) {
  add({&option_named("defines"), std::string(macro), std::string(replacement)});
}

bool Settings::defines(std::string_view macro) const {
  return std::ranges::any_of(
      all_, [&](const Setting& given) { return given.option->key == "defines" && given.name == macro; });
}

bool Settings::is_on(std::string_view switch_name) const {
  bool on = false;
  for (const Setting& given : all_) {
    if (given.option->key == "switches" && given.name == switch_name) on = given.numbers[0] != 0;
  }
  return on;
}

void Settings::remove(std::string_view key) {
  std::erase_if(all_, [&](const Setting& given) { return given.option->key == key; });
}

bool Settings::has(std::string_view key) const {
  return std::ranges::count(all_, &option_named(key), &Setting::option) > 0;
}

std::string_view Settings::word(std::string_view key) const {
  const glvet::Option& option = option_named(key);
  const auto last = std::ranges::find(all_.rbegin(), all_.rend(), &option, &Setting::option);
  return last == all_.rend() ? option.choices.front() : last->text;
}

glvet::Options make_options(const Settings& settings, glvet::Spec spec) {
  glvet::Options options;
  options.set_spec(spec);
  if (const std::string problem = apply_settings(settings, options); !problem.empty()) host::refuse(problem);
  return options;
}

std::string problem_with(const Settings& settings) {
  glvet::Options options;
  return apply_settings(settings, options);
}

// The catalog starts with "none", and then that target.
void choose_default_target(Settings& settings) {
  if (settings.word("target") == "none") settings.add_text("target", glvet::catalog(glvet::Catalog::Targets)[1]);
}

std::string join(std::span<const std::string_view> words) {
  std::string list;
  for (const std::string_view word : words) list.append(list.empty() ? "" : ", ").append(word);
  return list;
}

}  // namespace project
