#include "request.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "json_options.h"
#include "reports/base64.h"
#include "reports/words.h"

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
  if (!root.find("spec") && !request.settings.has("spec")) {
    const auto& specs = std::ranges::find(option_table(), "spec", &glvet::Option::key)->choices;
    throw UsageError("'spec' is missing; choose from " + join(specs));
  }
  read_options(root, Unknown::Ignored, request.settings);
  read_job(root, request.settings.word("spec") == "d3d9", request.job);
}

}  // namespace cli
