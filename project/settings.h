// What flags and batch requests both say, before it becomes the library's options.
#pragma once

#include <glvet/glvet.hpp>
#include <span>
#include <string>
#include <vector>

namespace project {

// The library's table, which says what flags and keys there are.
const std::vector<glvet::Option>& option_table();

// One value for an option: text, or numbers.
struct Setting {
  const glvet::Option* option;
  std::string name{};  // of a map's entry
  std::string text{};
  std::vector<double> numbers{};
};

// The values in the order given, so that a later one overrides an earlier one. A `key` is one of the table's.
class Settings {
 public:
  void add(Setting setting) { all_.push_back(std::move(setting)); }
  void add_text(std::string_view key, std::string_view text);
  void turn_on(std::string_view switch_name);
  void define(std::string_view macro, std::string_view replacement);
  // Drops the option's values.
  void remove(std::string_view key);

  bool has(std::string_view key) const;
  bool defines(std::string_view macro) const;
  bool is_on(std::string_view switch_name) const;
  // The last that was given, or else the option's first choice.
  std::string_view word(std::string_view key) const;
  std::span<const Setting> all() const { return all_; }

 private:
  std::vector<Setting> all_;
};

// `spec` holds unless the settings have one. It refuses what the library does.
glvet::Options make_options(const Settings& settings, glvet::Spec spec);
// Why make_options would refuse; empty if it would not.
std::string problem_with(const Settings& settings);

// The target that keeps the source's language, unless there is one.
void choose_default_target(Settings& settings);

// With commas between them.
std::string join(std::span<const std::string_view> words);

}  // namespace project
