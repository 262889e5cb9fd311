#include "request.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "base64.h"
#include "words.h"

namespace cli {
namespace {

using nlohmann::json;

// Bounds the document's memory and nesting. A key or a value is one item, and a list or an object two.
constexpr int kMostItems = 20'000;
constexpr size_t kLongestId = 1 << 20;

json parse(std::string_view line) {
  // The parser would take it for the end.
  if (line.find('\0') != std::string_view::npos) throw UsageError("the line is not JSON: it holds a NUL byte");
  // On an error the parser spells out each one that it skipped, which is slow.
  if (std::ranges::count_if(line, [](char c) { return c == '\t' || c == '\r'; }) > kMostItems) {
    throw UsageError("the line has more than " + std::to_string(kMostItems) + " tabs and carriage returns");
  }
  int items = 0;
  const auto count_item = [&items](int /*depth*/, json::parse_event_t /*event*/, json& /*item*/) {
    if (++items > kMostItems) throw UsageError("the request has more than " + std::to_string(kMostItems) + " items");
    return true;
  };
  try {
    return json::parse(line.begin(), line.end(), count_item);
  } catch (const json::parse_error& error) {  // Its own text quotes the input at any length.
    throw UsageError("the line is not well-formed JSON in UTF-8, at byte " + std::to_string(error.byte));
  } catch (const json::out_of_range&) {
    throw UsageError("a number is out of range");
  }
}

// A value with the key that it stood under, to name in a complaint.
class Field {
 public:
  Field(std::string key, const json& value) : key_(std::move(key)), value_(&value) {}

  const std::string& key() const { return key_; }

  const std::string& text() const { return expect(value_->is_string(), "a string").get_ref<const std::string&>(); }
  bool boolean() const { return expect(value_->is_boolean(), "true or false").get<bool>(); }

  float real() const {
    const bool fits = value_->is_number() && std::abs(value_->get<double>()) <= std::numeric_limits<float>::max();
    return expect(fits, "a number that fits a float").get<float>();
  }

  int64_t integer() const {
    constexpr double kLargestExact = 0x1p53;
    const auto number = expect(value_->is_number(), "an integer").get<double>();
    expect(number == std::trunc(number) && std::abs(number) <= kLargestExact, "an integer in range");
    return static_cast<int64_t>(number);
  }

  std::vector<Field> elements() const {
    std::vector<Field> fields;
    for (const json& element : expect(value_->is_array(), "a list")) {
      fields.emplace_back(key_ + "[" + std::to_string(fields.size()) + "]", element);
    }
    return fields;
  }

  std::vector<Field> members() const {
    std::vector<Field> fields;
    for (const auto& [key, member] : expect(value_->is_object(), "an object").get_ref<const json::object_t&>()) {
      fields.emplace_back(key, member);
    }
    return fields;
  }

  // A null counts as absent.
  std::optional<Field> find(const std::string& key) const {
    const auto member = expect(value_->is_object(), "an object").find(key);
    return member == value_->end() || member->is_null() ? std::nullopt : std::optional(Field(key, *member));
  }

 private:
  const json& expect(bool holds, const char* what) const {
    if (!holds) throw UsageError(in_quotes(key_) + " must be " + what);
    return *value_;
  }

  std::string key_;
  const json* value_;
};

// The value under a key such as "transformFeedback.mode".
std::optional<Field> find_nested(const Field& root, std::string_view key) {
  const size_t dot = key.find('.');
  std::optional<Field> found = root.find(std::string(key.substr(0, dot)));
  return found && dot != std::string_view::npos ? find_nested(*found, key.substr(dot + 1)) : found;
}

Setting read_setting(const glvet::Option& option, const Field& value) {
  Setting setting = {.option = &option, .name = option.shape == glvet::OptionShape::Map ? value.key() : ""};
  switch (option.type) {
    case glvet::ValueType::Text: setting.text = value.text(); break;
    case glvet::ValueType::Boolean: setting.numbers = {value.boolean() ? 1.0 : 0.0}; break;
    case glvet::ValueType::Integer: setting.numbers = {static_cast<double>(value.integer())}; break;
    default:  // a range
      const std::vector<Field> ends = value.elements();
      if (ends.size() != 2) throw UsageError(in_quotes(value.key()) + " must be a list of two numbers");
      setting.numbers = {ends[0].real(), ends[1].real()};
  }
  return setting;
}

// A list replaces the command's own.
void read_list(const glvet::Option& option, const Field& list, Settings& settings) {
  glvet::Options probe;  // Only the library knows how it matches words.
  settings.remove(option.key);
  for (const Field& element : list.elements()) {
    Setting setting = read_setting(option, element);
    if (!option.ignores_unknown || probe.set_text(option.key, setting.text)) settings.add(std::move(setting));
  }
}

// An object has no order, so its entries go in that of the option's names, where a group comes before its switches.
void read_map(const glvet::Option& option, const Field& map, Settings& settings) {
  const std::vector<Field> entries = map.members();
  std::multimap<size_t, const Field*> ranked;
  for (const Field& entry : entries) {
    const size_t rank = std::ranges::find(option.names, entry.key()) - option.names.begin();
    if (rank < option.names.size() || !option.ignores_unknown) ranked.emplace(rank, &entry);
  }
  for (const auto& [rank, entry] : ranked) settings.add(read_setting(option, *entry));
}

void read_options(const Field& root, Settings& settings) {
  for (const glvet::Option& option : option_table()) {
    const std::optional<Field> value = find_nested(root, option.key);
    if (!value && option.key == "spec" && !settings.has("spec")) {
      throw UsageError("'spec' is missing; choose from " + join(option.choices));
    }
    if (!value) continue;
    switch (option.shape) {
      case glvet::OptionShape::One: settings.add(read_setting(option, *value)); break;
      case glvet::OptionShape::List: read_list(option, *value, settings); break;
      case glvet::OptionShape::Map: read_map(option, *value, settings); break;
    }
  }
}

Source read_source(const Field& field, glvet::Stage stage, bool is_bytecode) {
  if (!is_bytecode) return {"", stage, field.text()};
  std::optional<std::string> bytes = from_base64(field.text());
  if (!bytes) throw UsageError(in_quotes(field.key()) + " must be bytecode in base64");
  return {"", stage, std::move(*bytes), true};
}

void read_job(const Field& root, bool is_bytecode, Job& job) {
  for (const glvet::Stage stage : {glvet::Stage::Vertex, glvet::Stage::Fragment}) {
    if (const auto source = root.find(word(stage))) job.sources.push_back(read_source(*source, stage, is_bytecode));
  }
  if (const auto effect = root.find("effect")) {
    if (!is_bytecode || !job.sources.empty())
      throw UsageError("'effect' needs the spec d3d9, and no 'vertex' or 'fragment'");
    job.sources.push_back(read_source(*effect, glvet::Stage::Vertex, true));
    job.lists_effect = true;
  }
  if (job.sources.empty()) throw UsageError("the request has neither 'vertex' nor 'fragment'");
  if (const auto flag = root.find("preprocess")) job.preprocess = flag->boolean();
  if (const auto flag = root.find("reflect")) job.reflect = flag->boolean();
  if (const auto flag = root.find("declarations")) job.declarations = flag->boolean();
}

}  // namespace

void read_request(std::string_view line, Request& request) {
  const json document = parse(line);
  if (!document.is_object()) throw UsageError("a request must be a JSON object");
  const Field root("", document);
  if (const auto id = root.find("id")) {
    if (id->text().size() > kLongestId) throw UsageError("'id' is longer than 1 MiB");
    request.id = id->text();
  }
  read_options(root, request.settings);
  read_job(root, request.settings.word("spec") == "d3d9", request.job);
}

}  // namespace cli
