#include "json_options.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>

#include "errors.h"

namespace project {
namespace {

// The value under a key such as "transformFeedback.mode".
std::optional<Field> find_nested(const Field& root, std::string_view key) {
  const size_t dot = key.find('.');
  std::optional<Field> found = root.find(std::string(key.substr(0, dot)));
  return found && dot != std::string_view::npos ? find_nested(*found, key.substr(dot + 1)) : found;
}

Setting read_setting(const glvet::Option& option, const Field& value) {
  Setting setting = {.option = &option, .name = option.shape == glvet::OptionShape::Map ? value.key() : ""};
  if (option.type == glvet::ValueType::Boolean) {
    setting.numbers = {value.boolean() ? 1.0 : 0.0};
  } else if (option.type == glvet::ValueType::Integer) {
    setting.numbers = {static_cast<double>(value.integer())};
  } else if (option.type == glvet::ValueType::Range) {
    const std::vector<Field> ends = value.elements();
    if (ends.size() != 2) value.refuse(in_quotes(value.key()) + " must be a list of two numbers");
    setting.numbers = {ends[0].real(), ends[1].real()};
  } else {
    setting.text = value.text();
  }
  return setting;
}

// A list replaces an earlier one.
void read_list(const glvet::Option& option, const Field& list, bool is_lenient, Settings& settings) {
  glvet::Options probe;  // Only the library knows how it matches words.
  settings.remove(option.key);
  for (const Field& element : list.elements()) {
    Setting setting = read_setting(option, element);
    if (!is_lenient || probe.set_text(option.key, setting.text)) settings.add(std::move(setting));
  }
}

// An object has no order, so its entries go in that of the option's names, where a group comes before its switches.
void read_map(const glvet::Option& option, const Field& map, bool is_lenient, Settings& settings) {
  const std::vector<Field> entries = map.members();
  std::multimap<size_t, const Field*> ranked;
  for (const Field& entry : entries) {
    const size_t rank = std::ranges::find(option.names, entry.key()) - option.names.begin();
    if (rank < option.names.size() || !is_lenient) ranked.emplace(rank, &entry);
  }
  for (const auto& [rank, entry] : ranked) settings.add(read_setting(option, *entry));
}

}  // namespace

bool Field::is_text() const { return value_->is_string(); }
const std::string& Field::text() const { return expect(is_text(), "a string").get_ref<const std::string&>(); }
bool Field::boolean() const { return expect(value_->is_boolean(), "true or false").get<bool>(); }

float Field::real() const {
  const bool fits = value_->is_number() && std::abs(value_->get<double>()) <= std::numeric_limits<float>::max();
  return expect(fits, "a number that fits a float").get<float>();
}

int64_t Field::integer() const {
  constexpr double kLargestExact = 0x1p53;
  const auto number = expect(value_->is_number(), "an integer").get<double>();
  expect(number == std::trunc(number) && std::abs(number) <= kLargestExact, "an integer in range");
  return static_cast<int64_t>(number);
}

std::vector<Field> Field::elements() const {
  std::vector<Field> fields;
  for (const nlohmann::json& element : expect(value_->is_array(), "a list")) {
    fields.emplace_back(key_ + "[" + std::to_string(fields.size()) + "]", element, file_);
  }
  return fields;
}

std::vector<Field> Field::members() const {
  std::vector<Field> fields;
  for (const auto& [key, member] :
       expect(value_->is_object(), "an object").get_ref<const nlohmann::json::object_t&>()) {
    fields.emplace_back(key, member, file_);
  }
  return fields;
}

std::optional<Field> Field::find(const std::string& key) const {
  const auto member = expect(value_->is_object(), "an object").find(key);
  return member == value_->end() || member->is_null() ? std::nullopt : std::optional(Field(key, *member, file_));
}

void Field::refuse(const std::string& complaint) const {
  host::refuse(file_.empty() ? complaint : file_ + ": " + complaint, file_);
}

const nlohmann::json& Field::expect(bool holds, const char* what) const {
  if (!holds) refuse(in_quotes(key_) + " must be " + what);
  return *value_;
}

void read_options(const Field& root, Unknown unknown, Settings& settings) {
  for (const glvet::Option& option : option_table()) {
    const std::optional<Field> value = find_nested(root, option.key);
    if (!value) continue;
    const bool is_lenient = option.ignores_unknown && unknown == Unknown::Ignored;
    switch (option.shape) {
      case glvet::OptionShape::One: settings.add(read_setting(option, *value)); break;
      case glvet::OptionShape::List: read_list(option, *value, is_lenient, settings); break;
      case glvet::OptionShape::Map: read_map(option, *value, is_lenient, settings); break;
    }
  }
}

nlohmann::json options_as_json(const Settings& settings) {
  using nlohmann::json;
  json options = json::object();
  for (const Setting& setting : settings.all()) {
    const glvet::Option& option = *setting.option;
    json value = setting.text;
    if (option.type == glvet::ValueType::Boolean) value = setting.numbers[0] != 0;
    if (option.type == glvet::ValueType::Integer) value = static_cast<int64_t>(setting.numbers[0]);
    if (option.type == glvet::ValueType::Range) value = setting.numbers;
    std::string pointer = "/" + std::string(option.key);
    std::ranges::replace(pointer, '.', '/');
    json& slot = options[json::json_pointer(pointer)];
    if (option.shape == glvet::OptionShape::List) {
      slot.push_back(std::move(value));
    } else {
      (option.shape == glvet::OptionShape::Map ? slot[setting.name] : slot) = std::move(value);
    }
  }
  return options;
}

}  // namespace project
