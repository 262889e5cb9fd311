#include "request.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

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
  std::optional<Field> find(const char* key) const {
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

void read_environment(const Field& root, Settings& settings) {
  if (const auto spec = root.find("spec")) settings.spec = parse_spec(spec->text());
  if (!settings.spec) throw UsageError("'spec' is missing: give webgl1 or webgl2");
  if (const auto preset = root.find("preset")) settings.preset = preset->text();
  if (const auto extensions = root.find("extensions")) {
    glvet::Options probe;  // The library matches these names as getExtension does.
    settings.extensions.clear();
    for (const Field& name : extensions->elements()) {
      if (probe.set_extension(name.text())) settings.extensions.push_back(name.text());
    }
  }
  if (const auto limits = root.find("limits")) {
    for (const Field& limit : limits->members()) {
      if (in_catalog(glvet::Catalog::Limits, limit.key())) settings.limits.emplace_back(limit.key(), limit.integer());
    }
  }
  if (const auto defines = root.find("defines")) {
    for (const Field& macro : defines->members()) settings.macros.emplace_back(macro.key(), macro.text());
  }
}

void read_translation(const Field& root, Settings& settings) {
  if (const auto target = root.find("target")) settings.target = target->text();
  if (const auto switches = root.find("switches")) {
    // An object has no order, so groups go first and a single switch overrides its group.
    for (const bool groups : {true, false}) {
      for (const Field& item : switches->members()) {
        if (in_catalog(glvet::Catalog::SwitchGroups, item.key()) != groups) continue;
        settings.switches.emplace_back(item.key(), item.boolean());
      }
    }
  }
  if (const auto budget = root.find("loopBudget")) settings.loop_budget = budget->integer();
  if (const auto range = root.find("pointSizeRange")) {
    const std::vector<Field> ends = range->elements();
    if (ends.size() != 2) throw UsageError("'pointSizeRange' must be a list of two numbers");
    settings.point_size_range = {ends[0].real(), ends[1].real()};
  }
  if (const auto hash = root.find("hashNames")) settings.hash_names = hash->boolean();
}

void read_link(const Field& root, Settings& settings) {
  if (const auto locations = root.find("attributeLocations")) {
    for (const Field& item : locations->members())
      settings.attribute_locations.emplace_back(item.key(), item.integer());
  }
  if (const auto feedback = root.find("transformFeedback")) {
    if (const auto varyings = feedback->find("varyings")) {
      settings.feedback_varyings.clear();
      for (const Field& name : varyings->elements()) settings.feedback_varyings.push_back(name.text());
    }
    if (const auto mode = feedback->find("mode")) settings.feedback_mode = parse_feedback_mode(mode->text());
  }
}

void read_job(const Field& root, Job& job) {
  for (const glvet::Stage stage : {glvet::Stage::Vertex, glvet::Stage::Fragment}) {
    if (const auto source = root.find(word(stage))) job.sources.push_back({"", stage, source->text()});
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
  read_environment(root, request.settings);
  read_translation(root, request.settings);
  read_link(root, request.settings);
  read_job(root, request.job);
}

}  // namespace cli
