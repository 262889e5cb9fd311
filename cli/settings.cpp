#include "settings.h"

#include <algorithm>

#include "errors.h"

namespace cli {
namespace {

using glvet::Catalog;

[[noreturn]] void unknown(const std::string& what, std::string_view name, const std::string& choices) {
  throw UsageError("there is no " + what + " " + in_quotes(name) + "; choose from " + choices);
}

[[noreturn]] void out_of_range(const std::string& what, int64_t value) {
  throw UsageError(std::to_string(value) + " is out of range for " + what);
}

uint64_t fnv1a(const char* name, size_t length, void* /*context*/) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char c : std::string_view(name, length)) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

void set_environment(glvet::Options& options, const Settings& settings) {
  for (const std::string& name : settings.extensions) {
    if (!options.set_extension(name)) unknown("extension", name, list_catalog(Catalog::Extensions));
  }
  if (settings.preset && !options.set_preset(*settings.preset)) {
    unknown("preset", *settings.preset, list_catalog(Catalog::Presets));
  }
  for (const auto& [name, value] : settings.limits) {
    if (options.set_limit(name, value)) continue;
    if (in_catalog(Catalog::Limits, name)) out_of_range(name, value);
    unknown("limit", name, list_catalog(Catalog::Limits));
  }
  for (const auto& [name, replacement] : settings.macros) {
    if (!options.set_macro(name, replacement)) {
      throw UsageError("cannot define " + in_quotes(name) + ": the name must be an identifier, and the value one line");
    }
  }
}

void set_translation(glvet::Options& options, const Settings& settings) {
  if (!options.set_target(settings.target)) unknown("target", settings.target, list_catalog(Catalog::Targets));
  for (const auto& [name, on] : settings.switches) {
    if (!options.set_switch(name, on)) {
      unknown("switch", name, list_catalog(Catalog::SwitchGroups) + ", " + list_catalog(Catalog::Switches));
    }
  }
  if (!options.set_loop_budget(settings.loop_budget)) out_of_range("the loop budget", settings.loop_budget);
  if (const auto& range = settings.point_size_range;
      range && !options.set_point_size_range(range->first, range->second)) {
    throw UsageError("the point size range must be two finite sizes, the lesser first");
  }
  if (settings.hash_names) options.set_name_hash(fnv1a);
}

void set_link(glvet::Options& options, const Settings& settings) {
  for (const auto& [name, location] : settings.attribute_locations) {
    if (!options.bind_attribute(name, location)) out_of_range("the location of " + in_quotes(name), location);
  }
  for (const std::string& name : settings.feedback_varyings) options.add_feedback_varying(name);
  options.set_feedback_mode(settings.feedback_mode);
}

}  // namespace

glvet::Spec parse_spec(std::string_view name) {
  if (name == "webgl1") return glvet::Spec::WebGL1;
  if (name == "webgl2") return glvet::Spec::WebGL2;
  unknown("spec", name, "webgl1, webgl2");
}

glvet::SourceForm parse_source_form(std::string_view name) {
  if (name == "glsl") return glvet::SourceForm::Glsl;
  if (name == "tree") return glvet::SourceForm::Tree;
  unknown("source form", name, "glsl, tree");
}

glvet::FeedbackMode parse_feedback_mode(std::string_view name) {
  if (name == "interleaved") return glvet::FeedbackMode::Interleaved;
  if (name == "separate") return glvet::FeedbackMode::Separate;
  unknown("transform feedback mode", name, "interleaved, separate");
}

glvet::Options make_options(const Settings& settings, glvet::Spec spec) {
  glvet::Options options;
  options.set_spec(spec);
  options.set_source_form(settings.form);
  set_environment(options, settings);
  set_translation(options, settings);
  set_link(options, settings);
  return options;
}

bool in_catalog(Catalog catalog, std::string_view name) {
  return std::ranges::count(glvet::catalog(catalog), name) > 0;
}

std::string list_catalog(Catalog catalog) {
  std::string list;
  for (const std::string_view name : glvet::catalog(catalog)) list.append(list.empty() ? "" : ", ").append(name);
  return list;
}

}  // namespace cli
