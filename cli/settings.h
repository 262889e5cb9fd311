// What flags and batch requests both say, before it becomes the library's options.
#pragma once

#include <glvet/glvet.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace cli {

template <typename Value>
using Named = std::vector<std::pair<std::string, Value>>;  // a later entry overrides an earlier one

struct Settings {
  std::optional<glvet::Spec> spec;
  std::vector<std::string> extensions;
  std::optional<std::string> preset;
  Named<int64_t> limits;
  Named<std::string> macros;
  glvet::SourceForm form{};

  std::string target = "none";
  Named<bool> switches;
  int64_t loop_budget = 0;
  std::optional<std::pair<float, float>> point_size_range;
  bool hash_names = false;

  Named<int64_t> attribute_locations;
  std::vector<std::string> feedback_varyings;
  glvet::FeedbackMode feedback_mode{};
};

// These throw UsageError.
glvet::Spec parse_spec(std::string_view name);
glvet::SourceForm parse_source_form(std::string_view name);
glvet::FeedbackMode parse_feedback_mode(std::string_view name);
glvet::Options make_options(const Settings& settings, glvet::Spec spec);

bool in_catalog(glvet::Catalog catalog, std::string_view name);
// Its entries, with commas between them.
std::string list_catalog(glvet::Catalog catalog);

}  // namespace cli
