#include "options.h"

#include <string>
#include <vector>

namespace glvet::fuzz {
namespace {

std::vector<std::string_view> catalog(glvet_catalog which) {
  std::vector<std::string_view> names;
  while (const char* name = glvet_catalog_entry(which, names.size(), nullptr)) names.emplace_back(name);
  return names;
}

// Few bits, so that names collide at times.
uint64_t weak_hash(const char* name, size_t length, void* /*context*/) {
  uint64_t hash = 0;
  for (const char c : std::string_view(name, length)) hash = hash * 31 + static_cast<uint8_t>(c);
  return hash % 4093;
}

// Any row of the table, with values of every type, so that a new option is fuzzed at once.
void change_any_option(Choices& choose, glvet_options* options) {
  const size_t row = choose.below(static_cast<uint32_t>(glvet_option_count()));
  const std::string_view key = glvet_option_text(row, GLVET_OPTION_KEY, nullptr);
  const auto word = [&](glvet_option_key column) {
    std::vector<std::string_view> words;
    while (const char* next = glvet_option_word(row, column, words.size(), nullptr)) words.emplace_back(next);
    return words.empty() ? std::string_view(choose.one_of({"A", "v", "ps_s0", "", "\xff"})) : choose.among(words);
  };
  const std::string_view name =
      glvet_option_number(row, GLVET_OPTION_SHAPE) == GLVET_MAP ? word(GLVET_OPTION_NAMES) : "";
  const std::string_view text = word(GLVET_OPTION_CHOICES);
  const double numbers[] = {choose.one_of<double>({1, 0, 7, 0.5, -1, INT32_MAX, 1e300}), 64};
  if (key == "spec" || key == "sourceForm") return;  // These would make nearly every input an early refusal.
  glvet_options_set_text(options, key.data(), key.size(), name.data(), name.size(), text.data(), text.size());
  glvet_options_set_numbers(options, key.data(), key.size(), name.data(), name.size(), numbers, 1);
  glvet_options_set_numbers(options, key.data(), key.size(), name.data(), name.size(), numbers, 2);
}

// A setter refuses a value that is out of range, which is as good as any other choice.
void change_one_option(Choices& choose, glvet_options* options) {
  const auto pick = [&choose](glvet_catalog which) { return std::string(choose.among(catalog(which))); };
  const auto variable = [&choose] {
    return choose.one_of({"a", "v", "v[1]", "position", "gl_Position", "webgl_v", "\xff"});
  };
  switch (choose.below(16)) {
    case 0: {
      const std::string name = pick(GLVET_CATALOG_SWITCH_GROUPS);
      glvet_options_set_switch(options, name.data(), name.size(), !choose.one_in(3));
      break;
    }
    case 1: {
      const std::string name = pick(GLVET_CATALOG_EXTENSIONS);
      glvet_options_set_extension(options, name.data(), name.size(), false);
      break;
    }
    case 2: {
      const std::string name = pick(GLVET_CATALOG_PRESETS);
      glvet_options_set_preset(options, name.data(), name.size());
      break;
    }
    case 3: {
      const std::string name = pick(GLVET_CATALOG_LIMITS);
      const auto value = choose.one_of<int64_t>({0, 1, 2, 4, 33, 256, 65536, INT32_MAX, -1});
      glvet_options_set_limit(options, name.data(), name.size(), value);
      break;
    }
    case 4: glvet_options_set_loop_budget(options, choose.one_of<int64_t>({1000, 1, 65536, INT32_MAX})); break;
    case 5: glvet_options_set_name_hash(options, weak_hash, nullptr); break;
    case 6: glvet_options_set_point_size_range(options, choose.one_of<float>({0, 1e-40F, 2}), 3e38F); break;
    case 7: {
      const std::string_view name = choose.one_of({"A", "main", "defined", "GL_ES", "float"});
      const std::string_view text = choose.one_of({"1", "A", "", "(", "/*", "\\", "a ## b", "__LINE__", "\xff"});
      glvet_options_set_macro(options, name.data(), name.size(), text.data(), text.size());
      break;
    }
    case 8: {
      const std::string_view name = variable();
      glvet_options_bind_attribute(options, name.data(), name.size(), choose.below(20));
      break;
    }
    case 9: {
      const std::string_view name = variable();
      glvet_options_add_feedback_varying(options, name.data(), name.size());
      break;
    }
    case 10: glvet_options_set_feedback_mode(options, GLVET_SEPARATE); break;
    case 11:
      glvet_options_set_spec(options, choose.one_of<glvet_spec>({GLVET_WEBGL1, GLVET_WEBGL2, GLVET_DESKTOP_GLSL}));
      break;
    case 12: {
      // These switches have far more code behind them than the others.
      const std::string_view name = choose.one_of({"optimize", "optimize", "minify"});
      glvet_options_set_switch(options, name.data(), name.size(), true);
      break;
    }
    case 13: change_any_option(choose, options); break;
    default: {
      const std::string name = pick(GLVET_CATALOG_SWITCHES);
      glvet_options_set_switch(options, name.data(), name.size(), !choose.one_in(4));
    }
  }
}

}  // namespace

const char* spirv_folder() { return std::getenv("GLVET_FUZZ_SPIRV_FOLDER"); }

Options choose_options(Choices& choices, Spec spec) {
  Options options(glvet_options_create(), glvet_options_destroy);
  glvet_options_set_spec(options.get(), static_cast<glvet_spec>(spec));
  for (const std::string_view name : catalog(GLVET_CATALOG_EXTENSIONS)) {
    glvet_options_set_extension(options.get(), name.data(), name.size(), true);
  }
  // ESSL has the most assertions, and the lowered targets the most code of their own.
  const std::string_view any = choices.among(catalog(GLVET_CATALOG_TARGETS));
  const std::string_view target = choices.one_of({"essl", "hlsl", "spirv", "wgsl", any, any});
  glvet_options_set_target(options.get(), target.data(), target.size());
  for (uint32_t count = choices.below(8); count > 0; --count) change_one_option(choices, options.get());
  if (constexpr std::string_view kSpirv = "spirv"; spirv_folder() != nullptr) {
    glvet_options_set_target(options.get(), kSpirv.data(), kSpirv.size());
  }
  return options;
}

// Unless the bytes say otherwise, the text itself tells the spec and the stage, so that any shader is a good seed.
TextInput::TextInput(const uint8_t* data, size_t size) : options(nullptr, glvet_options_destroy) {
  constexpr std::string_view kMark = "//@";
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  source = text.substr(0, text.rfind(kMark));
  Choices choices(std::span(data, size).subspan(std::min(size, source.size() + kMark.size())));
  const auto mentions = [this](std::string_view word) { return source.find(word) != std::string_view::npos; };
  const bool is_desktop = mentions("// desktop") || (mentions("#version ") && !mentions("#version 100"));
  options = choose_options(choices, mentions("300 es") ? Spec::WebGL2 : is_desktop ? Spec::Desktop : Spec::WebGL1);
  stage = mentions("gl_Position") != choices.one_in(8) ? Stage::Vertex : Stage::Fragment;
}

}  // namespace glvet::fuzz
