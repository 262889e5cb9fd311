// The options' setters, and the catalogs of the names that they take.
#include <algorithm>
#include <cmath>
#include <functional>

#include "handles.h"

namespace glvet {
namespace {

static_assert(same_value(GLVET_WEBGL2, Spec::WebGL2) && same_value(GLVET_SEPARATE, FeedbackMode::Separate));

constexpr std::array<std::string_view, 2> kPresets = {"desktop", "minimum"};

struct SwitchInfo {
  std::string_view name;
  SwitchKind kind;
  std::string_view summary;
};
constexpr auto kSwitches = std::to_array<SwitchInfo>({
#define SWITCH(id, name, kind, summary) {name, SwitchKind::kind, summary},
#include "switches.def"
#undef SWITCH
});

struct SwitchGroup {
  std::string_view name;
  SwitchKind kind;
};
constexpr auto kSwitchGroups =
    std::to_array<SwitchGroup>({{"safety", SwitchKind::Safety}, {"workarounds", SwitchKind::Workaround}});

// `{}` past the end.
std::string_view entry(glvet_catalog catalog, size_t index) {
  constexpr std::string_view kNone;
  switch (catalog) {
    case GLVET_CATALOG_EXTENSIONS: return index < kExtensions.size() ? kExtensions[index].webgl_name : kNone;
    case GLVET_CATALOG_LIMITS: return index < kLimits.size() ? kLimits[index].name : kNone;
    case GLVET_CATALOG_PRESETS: return index < kPresets.size() ? kPresets[index] : kNone;
    case GLVET_CATALOG_TARGETS:
      return index < kTargets.size() && !kTargets[index].traits.has(TargetTrait::Internal) ? kTargets[index].name
                                                                                           : kNone;
    case GLVET_CATALOG_SWITCHES: return index < kSwitches.size() ? kSwitches[index].name : kNone;
    case GLVET_CATALOG_SWITCH_SUMMARIES: return index < kSwitches.size() ? kSwitches[index].summary : kNone;
    case GLVET_CATALOG_SWITCH_GROUPS: return index < kSwitchGroups.size() ? kSwitchGroups[index].name : kNone;
    default: return kNone;
  }
}

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

std::optional<size_t> find(glvet_catalog catalog, const char* data, size_t length) {
  const auto name = text_in(data, length);
  const bool any_case = catalog == GLVET_CATALOG_EXTENSIONS;  // as getExtension is
  const auto same = [any_case](char a, char b) { return any_case ? lower(a) == lower(b) : a == b; };
  for (size_t index = 0; name && entry(catalog, index).data(); ++index) {
    if (std::ranges::equal(entry(catalog, index), *name, same)) return index;
  }
  return std::nullopt;
}

// Limits size built-in arrays and the link's tables, so they are bounded too, far beyond any device.
bool is_plausible(Limit limit, int64_t value) {
  constexpr int64_t kMostSlots = 256;
  constexpr int64_t kMostOfAnything = 65536;
  const auto within = [value](int64_t least, int64_t most) { return value >= least && value <= most; };
  switch (limit) {
    case Limit::DrawBuffers:
    case Limit::DualSourceDrawBuffers:
    case Limit::ClipDistances:
    case Limit::Samples:
    case Limit::Views: return within(1, kMostSlots);
    case Limit::CullDistances:
    case Limit::VertexAttribs: return within(0, kMostSlots);
    case Limit::MinTexelOffset: return within(-kMostOfAnything, 0);
    case Limit::UniformBlockSize: return within(0, INT32_MAX);
    default: return within(0, kMostOfAnything);
  }
}

void settle_limits(glvet_options& options) {
  Environment& environment = options.compile.environment;
  for (size_t index = 0; index < kLimitCount; ++index) {
    const LimitInfo& row = kLimits[index];
    const int32_t minimum = environment.spec == Spec::WebGL1 ? row.webgl1_minimum : row.webgl2_minimum;
    environment.limits[static_cast<Limit>(index)] =
        options.limit_overrides[index].value_or(options.minimum_preset ? minimum : row.desktop);
  }
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_identifier(std::string_view text) {
  const auto is_part = [](char c) { return c == '_' || is_digit(c) || (lower(c) >= 'a' && lower(c) <= 'z'); };
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_part);
}

}  // namespace
}  // namespace glvet

using namespace glvet;

const char* glvet_version() { return GLVET_VERSION; }

const char* glvet_catalog_entry(glvet_catalog catalog, size_t index, size_t* length) {
  return text_out(entry(catalog, index), length);
}

glvet_options* glvet_options_create() { return new glvet_options; }

void glvet_options_destroy(glvet_options* options) { delete options; }

bool glvet_options_set_spec(glvet_options* options, glvet_spec spec) {
  if (!options || !is_up_to(spec, GLVET_WEBGL2)) return false;
  options->compile.environment.spec = static_cast<Spec>(spec);
  settle_limits(*options);
  return true;
}

bool glvet_options_set_source_form(glvet_options* options, glvet_source_form form) {
  static_assert(same_value(GLVET_FROM_TREE, SourceForm::Tree));
  if (!options || !is_up_to(form, GLVET_FROM_TREE)) return false;
  options->compile.form = static_cast<SourceForm>(form);
  return true;
}

bool glvet_options_set_extension(glvet_options* options, const char* name, size_t length, bool enabled) {
  const auto index = find(GLVET_CATALOG_EXTENSIONS, name, length);
  if (!options || !index) return false;
  options->compile.environment.extensions.set(kExtensions[*index].id, enabled);
  return true;
}

bool glvet_options_set_preset(glvet_options* options, const char* name, size_t length) {
  const auto index = find(GLVET_CATALOG_PRESETS, name, length);
  if (!options || !index) return false;
  options->minimum_preset = kPresets[*index] == "minimum";
  settle_limits(*options);
  return true;
}

bool glvet_options_set_limit(glvet_options* options, const char* name, size_t length, int64_t value) {
  const auto index = find(GLVET_CATALOG_LIMITS, name, length);
  if (!options || !index || !is_plausible(static_cast<Limit>(*index), value)) return false;
  options->limit_overrides[*index] = static_cast<int32_t>(value);
  settle_limits(*options);
  return true;
}

bool glvet_options_set_macro(glvet_options* options, const char* name, size_t length, const char* replacement,
                             size_t replacement_length) {
  const auto identifier = text_in(name, length);
  const auto line = text_in(replacement, replacement_length);
  if (!options || !identifier || !is_identifier(*identifier)) return false;
  if (!line || line->find_first_of("\r\n") != std::string_view::npos) return false;
  std::vector<MacroDefinition>& macros = options->compile.environment.macros;
  auto place = std::ranges::lower_bound(macros, *identifier, std::less(), &MacroDefinition::name);
  if (place == macros.end() || place->name != *identifier) place = macros.insert(place, {std::string(*identifier), ""});
  place->replacement = *line;
  return true;
}

bool glvet_options_set_target(glvet_options* options, const char* name, size_t length) {
  const auto row = std::ranges::find(kTargets, text_in(name, length).value_or(""), &TargetInfo::name);
  if (!options || row == kTargets.end()) return false;
  options->compile.translation.target = static_cast<Target>(row - kTargets.begin());
  return true;
}

bool glvet_options_set_switch(glvet_options* options, const char* name, size_t length, bool on) {
  const auto single = find(GLVET_CATALOG_SWITCHES, name, length);
  const auto group = find(GLVET_CATALOG_SWITCH_GROUPS, name, length);
  if (!options || (!single && !group)) return false;
  for (size_t index = 0; index < kSwitches.size(); ++index) {
    if (index == single || (group && kSwitches[index].kind == kSwitchGroups[*group].kind)) {
      options->compile.translation.switches.set(static_cast<Switch>(index), on);
    }
  }
  return true;
}

bool glvet_options_set_loop_budget(glvet_options* options, int64_t iterations) {
  if (!options || iterations < 0 || iterations > INT32_MAX) return false;
  options->compile.translation.loop_budget = static_cast<uint32_t>(iterations);
  return true;
}

bool glvet_options_set_point_size_range(glvet_options* options, float least, float most) {
  const bool is_range = least >= 0 && least <= most && std::isfinite(most);
  if (!options || !is_range) return false;
  options->compile.translation.min_point_size = least;
  options->compile.translation.max_point_size = most;
  return true;
}

bool glvet_options_set_name_hash(glvet_options* options, glvet_name_hash hash, void* context) {
  if (!options) return false;
  options->compile.translation.name_hash = {hash, hash ? context : nullptr};
  return true;
}

bool glvet_options_bind_attribute(glvet_options* options, const char* name, size_t length, int64_t location) {
  const auto attribute = text_in(name, length);
  if (!options || !attribute || location < 0 || location > INT32_MAX) return false;
  options->link.attribute_locations.emplace_back(*attribute, static_cast<int32_t>(location));
  return true;
}

bool glvet_options_add_feedback_varying(glvet_options* options, const char* name, size_t length) {
  const auto varying = text_in(name, length);
  if (!options || !varying) return false;
  options->link.feedback_varyings.emplace_back(*varying);
  return true;
}

bool glvet_options_set_feedback_mode(glvet_options* options, glvet_feedback_mode mode) {
  if (!options || !is_up_to(mode, GLVET_SEPARATE)) return false;
  options->link.feedback_mode = static_cast<FeedbackMode>(mode);
  return true;
}
