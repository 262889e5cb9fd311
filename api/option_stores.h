// The stores of the options that are more than a plain member.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>

#include "option_table.h"

namespace glvet {

constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// The extensions' names, then two words for all of them.
inline constexpr auto kExtensionWords = [] {
  std::array<std::string_view, kExtensions.size() + 2> words{};
  const auto rest = std::ranges::transform(kExtensions, words.begin(), &ExtensionInfo::webgl_name).out;
  rest[0] = "none";
  rest[1] = "any";
  return words;
}();

// A list of names says that the page has these and no others. "any" grants all, and says nothing of the page.
inline bool grant_extension(glvet_options& options, const Setting& setting) {
  const bool is_any = kExtensionWords[setting.choice] == "any";
  for (size_t index = 0; index < kExtensions.size(); ++index) {
    if (is_any || index == setting.choice) options.compile.environment.extensions.add(kExtensions[index].id);
    if (!is_any) options.compile.answered.extensions.add(kExtensions[index].id);
  }
  return true;
}
inline constexpr OptionStore kExtensionStore = {.shape = GLVET_LIST,
                                                .choices = kExtensionWords,
                                                .unlisted_choices = kExtensionWords.size() - kExtensions.size(),
                                                .ignores_case = true,  // as getExtension does
                                                .set = grant_extension};

inline bool choose_preset(glvet_options& options, const Setting& setting) {
  options.preset = static_cast<Preset>(setting.choice);
  DeviceAnswers& answered = options.compile.answered;
  for (size_t index = 0; index < kLimitCount; ++index) answered.limits.add(static_cast<Limit>(index));
  // The weakest device lacks highp, but code for all devices should still use it where it is there.
  answered.fragment_highp = options.preset == Preset::Desktop;
  return true;
}
inline constexpr OptionStore kPresetStore = {.choices = kWordsOf<Preset>, .set = choose_preset};

struct LimitBounds {
  int32_t least;
  int32_t most;
};

// Limits size built-in arrays and the link's tables, so they are bounded too, far beyond any device.
constexpr LimitBounds bounds_of(Limit limit) {
  constexpr int32_t kMostSlots = 256;
  constexpr int32_t kMostOfAnything = 65536;
  switch (limit) {
    case Limit::DrawBuffers:
    case Limit::DualSourceDrawBuffers:
    case Limit::ClipDistances:
    case Limit::Samples:
    case Limit::Views: return {1, kMostSlots};
    case Limit::CullDistances:
    case Limit::VertexAttribs: return {0, kMostSlots};
    case Limit::MinTexelOffset: return {-kMostOfAnything, 0};
    case Limit::UniformBlockSize: return {0, INT32_MAX};
    default: return {0, kMostOfAnything};
  }
}

inline bool override_limit(glvet_options& options, const Setting& setting) {
  const auto value = static_cast<int32_t>(setting.numbers.front());
  const LimitBounds bounds = bounds_of(static_cast<Limit>(setting.name_index));
  if (value < bounds.least || value > bounds.most) return false;
  options.limit_overrides[setting.name_index] = value;
  options.compile.answered.limits.add(static_cast<Limit>(setting.name_index));
  return true;
}
inline constexpr OptionStore kLimitStore = {
    .shape = GLVET_MAP, .type = GLVET_INTEGER, .names = kColumnOf<kLimits, &LimitInfo::name>, .set = override_limit};

constexpr bool is_macro_name(std::string_view text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_part = [&](char c) {
    return c == '_' || is_digit(c) || (lower_case(c) >= 'a' && lower_case(c) <= 'z');
  };
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_part);
}

inline bool define_macro(glvet_options& options, const Setting& setting) {
  if (!is_macro_name(setting.name) || setting.text.find_first_of("\r\n") != std::string_view::npos) return false;
  std::vector<MacroDefinition>& macros = options.compile.environment.macros;
  auto place = std::ranges::lower_bound(macros, setting.name, std::less(), &MacroDefinition::name);
  if (place == macros.end() || place->name != setting.name)
    place = macros.insert(place, {std::string(setting.name), ""});
  place->replacement = setting.text;
  return true;
}
inline constexpr OptionStore kMacroStore = {.shape = GLVET_MAP, .set = define_macro};

inline bool keep_macro(glvet_options& options, const Setting& setting) {
  std::vector<std::string>& kept = options.compile.kept_macros;
  if (!is_macro_name(setting.text)) return false;
  if (std::ranges::count(kept, setting.text) == 0) kept.emplace_back(setting.text);
  return true;
}
inline constexpr OptionStore kKeptMacroStore = {.shape = GLVET_LIST, .set = keep_macro};

struct SwitchRow {
  std::string_view name;
  SwitchKind kind;
  std::string_view summary{};
};
// The groups come first, so that a client that sets a map in the order of its names lets a switch override its group.
inline constexpr size_t kSwitchGroupCount = 2;
inline constexpr auto kSwitchRows = std::to_array<SwitchRow>({
    {"safety", SwitchKind::Safety},
    {"workarounds", SwitchKind::Workaround},
#define SWITCH(id, name, kind, summary) {name, SwitchKind::kind, summary},
#include "switches.def"
#undef SWITCH
});

// Whether the row `named` is the switch in `row`, or its group.
constexpr bool covers_switch(size_t named, size_t row) {
  return row == named || (named < kSwitchGroupCount && kSwitchRows[row].kind == kSwitchRows[named].kind);
}

inline bool turn_switch(glvet_options& options, const Setting& setting) {
  for (size_t row = kSwitchGroupCount; row < kSwitchRows.size(); ++row) {
    if (covers_switch(setting.name_index, row)) {
      options.compile.translation.switches.set(static_cast<Switch>(row - kSwitchGroupCount), setting.numbers[0] != 0);
    }
  }
  return true;
}
inline constexpr OptionStore kSwitchStore = {
    .shape = GLVET_MAP, .type = GLVET_BOOLEAN, .names = kColumnOf<kSwitchRows, &SwitchRow::name>, .set = turn_switch};

inline bool set_point_sizes(glvet_options& options, const Setting& setting) {
  const double least = setting.numbers[0];
  const double most = setting.numbers[1];
  const bool is_range = least >= 0 && least <= most && most <= std::numeric_limits<float>::max();
  if (!is_range) return false;
  options.compile.translation.min_point_size = static_cast<float>(least);
  options.compile.translation.max_point_size = static_cast<float>(most);
  return true;
}
inline constexpr OptionStore kPointSizeStore = {.type = GLVET_RANGE, .set = set_point_sizes};

inline uint64_t fnv1a(const char* name, size_t length, void* /*context*/) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char c : std::string_view(name, length)) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

inline bool choose_name_hash(glvet_options& options, const Setting& setting) {
  options.compile.translation.name_hash = {setting.numbers[0] != 0 ? fnv1a : nullptr, nullptr};
  return true;
}
inline constexpr OptionStore kHashStore = {.type = GLVET_BOOLEAN, .set = choose_name_hash};

inline constexpr auto kStageSamplerNames = word_list("ps_s0", "ps_s1", "ps_s2", "ps_s3", "ps_s4", "ps_s5");
inline constexpr OptionStore kSamplerTypeStore = [] {
  OptionStore store =
      member_store([](glvet_options& options) { return &options.compile.environment.bytecode.sampler_types; });
  store.names = kStageSamplerNames;
  return store;
}();

}  // namespace glvet
