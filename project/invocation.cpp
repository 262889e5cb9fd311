#include "invocation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <tuple>

namespace project {
namespace {

using glvet::Catalog;

constexpr const char* kPairHelp = "A shader, or a pair to link; - is standard input";
constexpr auto kCommandForms = std::to_array<CommandForm>({
    {Command::Check, "check", "Give a browser's verdict on shaders",
     "Shaders, or folders to search; - is standard input"},
    {Command::Translate, "translate", "Write safe code for a target",
     "A shader, a pair to link, or a folder; - is standard input"},
    {Command::Reflect, "reflect", "List the variables that a host binds", kPairHelp},
    {Command::Preprocess, "preprocess", "Show what the parser sees", "A shader; - is standard input"},
    {Command::Disassemble, "disassemble", "Show Direct3D 9 bytecode as assembly",
     "A shader or an effect; - is standard input"},
    {Command::Tree, "tree", "Show the typed tree, for debugging", "A shader; - is standard input"},
    {Command::Batch, "batch", "Serve JSON requests, one a line; the options are defaults", nullptr},
});

constexpr const char* kExamples = R"(Examples:
  glvet check shaders/                          judge every shader in a folder
  glvet check --link sky.vert sky.frag          judge a pair as a program
  glvet check --prelude three --watch src/      judge three.js materials as you save them
  glvet check --preset minimum sky.frag         ask whether it fits the weakest device
  glvet translate sky.frag --to glsl330 -o out.frag
  glvet translate shaders/ --ship -o dist/
  glvet translate sprite.vso sprite.pso --to essl300
  glvet reflect sky.vert sky.frag --json
  glvet preprocess -D FOG=1 --stage fragment - < sky.glsl

Exit status: 0 valid, 1 refused, 2 wrong usage or an unusable file, 3 glvet's own failure.)";

// The two sides of the first `separator` in a flag's value.
std::pair<std::string, std::string> split(const std::string& text, char separator, const glvet::Option& option) {
  const size_t at = text.find(separator);
  if (at != std::string::npos) return {text.substr(0, at), text.substr(at + 1)};
  if (!option.implied.empty()) return {text, std::string(option.implied)};
  host::refuse((in_quotes(text) + " does not have the form ").append(option.syntax));
}

// The module's C++ library has no from_chars for floats.
float parse_float(const std::string& text) {
  char* end = nullptr;
  const float number = std::strtof(text.c_str(), &end);
  if (text.empty() || *end != '\0') host::refuse(in_quotes(text) + " is not a number that fits here");
  return number;
}

// A flag's value, for an option of any type but boolean.
Setting parse_setting(const glvet::Option& option, const std::string& value) {
  Setting setting = {.option = &option, .text = value};
  if (option.shape == glvet::OptionShape::Map) std::tie(setting.name, setting.text) = split(value, '=', option);
  if (option.type == glvet::ValueType::Integer) {
    setting.numbers = {static_cast<double>(parse_number<int64_t>(setting.text))};
  } else if (option.type == glvet::ValueType::Range) {
    const auto [least, most] = split(setting.text, ',', option);
    setting.numbers = {parse_float(least), parse_float(most)};
  }
  return setting;
}

Format parse_format(const std::string& name) {
  constexpr std::array kNames = {"text", "json", "sarif", "github"};
  const auto found = std::ranges::find(kNames, name);
  if (found != kNames.end()) return static_cast<Format>(found - kNames.begin());
  host::refuse("there is no format " + in_quotes(name) + "; choose from text, json, sarif, github");
}

class FlagList {
 public:
  explicit FlagList(Invocation& invocation) : in_(invocation) {}

  void add(std::string_view names, std::string_view syntax, std::string_view help,
           std::function<void(const std::string&)> take) {
    flags.push_back({std::string(names), std::string(syntax), std::string(help), std::move(take)});
  }
  void add_list(const char* names, const char* syntax, const char* help, std::vector<std::string>& list) {
    add(names, syntax, help, [&list](const std::string& value) { list.push_back(value); });
  }
  void add_boolean(const char* names, const char* help, bool& member) {
    add(names, "", help, [&member](const std::string& value) { member = value == "true"; });
  }
  void add_action(const char* names, const char* help, const std::function<void()>& act) {
    add(names, "", help, [act](const std::string& value) { value == "true" ? act() : void(); });
  }

  void add_library_options(glvet::OptionScope scope) {
    for (const glvet::Option& option : option_table()) {
      if (option.scope == scope) add_library_option(option, in_.choices.settings);
    }
  }

  void add_translation_options(Settings& settings) {
    add_library_options(glvet::OptionScope::Code);
    add_action("-O", "Optimise: the same as --enable optimize", [&] { settings.turn_on("optimize"); });
    add_action("--minify", "Write the shortest GLSL", [&] { settings.turn_on("minify"); });
    add_action("--ship", "Minify into a WebGL shader that replaces the source", [&] {
      settings.turn_on("ship");
      choose_default_target(settings);
    });
  }

  void add_file_options(Choices& choices, Format& format) {
    add("--stage", "STAGE", "vertex or fragment; the file's ending decides by default",
        [&](const std::string& name) { choices.stage = parse_stage(name); });
    add_list("-I,--include", "DIR", "Look for includes in this folder too, and let them reach it",
             choices.include_folders);
    add_list("--prelude", "FILE", "Put a file before each shader, or what three or shadertoy does", choices.preludes);
    add_boolean("--library", "Take files that have no main, as an includer would", choices.is_library);
    add_boolean("--warnings-as-errors", "Refuse a shader that gets a warning", choices.warnings_are_errors);
    add_boolean("--no-config", "Read no glvet.json", choices.ignores_config);
    add_action("--json", "Write a line of JSON, as batch does", [&] { format = Format::Json; });
  }

  std::vector<Flag> flags;

 private:
  void add_library_option(const glvet::Option& option, Settings& settings) {
    using Value = const std::string&;
    if (option.type != glvet::ValueType::Boolean) {
      add(option.flag, option.syntax, option.help, [&](Value value) { settings.add(parse_setting(option, value)); });
    } else if (option.shape == glvet::OptionShape::Map) {
      add(option.flag, option.syntax, option.help, [&](Value name) { settings.add({&option, name, "", {1}}); });
      add(option.off_flag, option.syntax, "Turn one off", [&](Value name) { settings.add({&option, name, "", {0}}); });
    } else {
      add(option.flag, "", option.help, [&](Value on) { settings.add({&option, "", "", {on == "true" ? 1.0 : 0.0}}); });
    }
  }

  Invocation& in_;
};

void require_link_for_its_options(const Invocation& invocation) {
  const bool is_lone = (invocation.command == Command::Check && !invocation.link) ||
                       (invocation.command == Command::Translate && invocation.files.size() == 1);
  std::string flags;
  bool any_is_given = false;
  for (const glvet::Option& option : option_table()) {
    // A mode alone changes nothing, and so is harmless.
    if (option.scope != glvet::OptionScope::Link || option.shape == glvet::OptionShape::One) continue;
    flags.append(flags.empty() ? "" : " and ").append(option.flag);
    any_is_given |= invocation.choices.settings.has(option.key);
  }
  if (is_lone && any_is_given) host::refuse(flags + " apply to a pair that is linked");
}

}  // namespace

std::span<const CommandForm> command_forms() { return kCommandForms; }

std::vector<Flag> flags_of(Command command, Invocation& invocation) {
  using enum Command;
  FlagList list(invocation);
  if (command != Disassemble) list.add_library_options(glvet::OptionScope::Preprocess);
  if (command != Disassemble && command != Preprocess) {
    list.add_library_options(glvet::OptionScope::Compile);
    if (command != Tree) list.add_library_options(glvet::OptionScope::Link);
    if (command != Check) list.add_translation_options(invocation.choices.settings);
  }
  if (command != Disassemble && command != Batch) list.add_file_options(invocation.choices, invocation.format);
  if (command == Check || command == Translate) {
    list.add_list("--exclude", "GLOB", "Leave these files and folders out of a search", invocation.choices.excludes);
  }
  if (command == Check) {
    list.add_boolean("--link", "Judge a pair as a program; in folders, the pairs that share a name", invocation.link);
    list.add_boolean("--watch", "Check again whenever a file changes", invocation.watch);
    list.add("--format", "FORMAT", "text (the default), json, sarif, or github for a workflow's annotations",
             [&](const std::string& name) { invocation.format = parse_format(name); });
  } else if (command != Reflect && command != Batch) {
    list.add_list("-o,--output", "FILE", "Where to write; give one for each input", invocation.outputs);
  }
  if (command == Tree) {
    list.add("--after", "PASS", "Show it after this pass; validate by default",
             [&](const std::string& name) { invocation.pass = name; });
  }
  return std::move(list.flags);
}

std::string help_footer(Command command) {
  if (command == Command::Disassemble) return "";
  if (command == Command::Check || command == Command::Preprocess) return kExamples;
  constexpr size_t kColumn = 30;
  const std::vector<std::string_view> summaries = glvet::catalog(Catalog::SwitchSummaries);
  std::string help = "Targets: " + join(glvet::catalog(Catalog::Targets)) +
                     "\n\nSwitches (groups: " + join(glvet::catalog(Catalog::SwitchGroups)) +
                     "; only safety starts on):\n";
  for (size_t index = 0; const std::string_view name : glvet::catalog(Catalog::Switches)) {
    help.append("  ").append(name).append(kColumn - std::min(name.size(), kColumn - 1), ' ');
    help.append(summaries[index++]).append("\n");
  }
  return help + "\n" + kExamples;
}

void settle(Invocation& invocation) {
  Choices& choices = invocation.choices;
  if (invocation.command == Command::Disassemble) choices.settings.add_text("spec", "d3d9");
  require_link_for_its_options(invocation);
  make_options(choices.settings, glvet::Spec::WebGL1);
  if (invocation.watch && std::ranges::count(invocation.files, "-") > 0)
    host::refuse("--watch cannot watch standard input");
  for (const std::string& folder : choices.include_folders) {
    if (host::status(folder).kind != host::Kind::Folder)
      host::refuse("-I names " + in_quotes(folder) + ", which is no folder");
  }
  grant_named_files(choices);

  const bool takes_one = invocation.command >= Command::Preprocess;
  if (takes_one && invocation.files.size() > 1) host::refuse("give one shader");
  if (!invocation.outputs.empty() && invocation.format == Format::Json) {
    host::refuse("--json writes to standard output, so it takes no -o");
  }
}

}  // namespace project
