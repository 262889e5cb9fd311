#include "arguments.h"

#include <CLI/CLI.hpp>
#include <charconv>
#include <sstream>
#include <tuple>

#include "errors.h"
#include "files.h"

namespace cli {
namespace {

using glvet::Catalog;

constexpr const char* kExamples = R"(Examples:
  glvet check shaders/                          judge every shader in a folder
  glvet check --link sky.vert sky.frag          judge a pair as a program
  glvet check --preset minimum sky.frag         ask whether it fits the weakest device
  glvet translate sky.frag --to glsl330 -o out.frag
  glvet translate sky.frag --ship -o sky.min.frag
  glvet translate sprite.vso sprite.pso --to essl300
  glvet reflect sky.vert sky.frag --json
  glvet preprocess -D FOG=1 --stage fragment - < sky.glsl
  echo '{"spec":"webgl1","vertex":"void main(){}"}' | glvet batch

Exit status: 0 valid, 1 refused, 2 wrong usage or an unusable file, 3 glvet's own failure.)";

std::string translation_help() {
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

template <typename Number>
Number parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw UsageError(in_quotes(text) + " is not a number that fits here");
  }
  return number;
}

// The two sides of the first `separator` in a flag's value.
std::pair<std::string, std::string> split(const std::string& text, char separator, const glvet::Option& option) {
  const size_t at = text.find(separator);
  if (at != std::string::npos) return {text.substr(0, at), text.substr(at + 1)};
  if (!option.implied.empty()) return {text, std::string(option.implied)};
  throw UsageError((in_quotes(text) + " does not have the form ").append(option.syntax));
}

// A flag's value, for an option of any type but boolean.
Setting parse_setting(const glvet::Option& option, const std::string& value) {
  Setting setting = {.option = &option, .text = value};
  if (option.shape == glvet::OptionShape::Map) std::tie(setting.name, setting.text) = split(value, '=', option);
  if (option.type == glvet::ValueType::Integer) {
    setting.numbers = {static_cast<double>(parse_number<int64_t>(setting.text))};
  } else if (option.type == glvet::ValueType::Range) {
    const auto [least, most] = split(setting.text, ',', option);
    setting.numbers = {parse_number<float>(least), parse_number<float>(most)};
  }
  return setting;
}

glvet::Stage parse_stage(const std::string& name) {
  if (const auto stage = stage_of_word(name)) return *stage;
  throw UsageError("there is no stage " + in_quotes(name) + "; choose from vertex, fragment");
}

Format parse_format(const std::string& name) {
  constexpr std::array kNames = {"text", "json", "sarif", "github"};
  const auto found = std::ranges::find(kNames, name);
  if (found != kNames.end()) return static_cast<Format>(found - kNames.begin());
  throw UsageError("there is no format " + in_quotes(name) + "; choose from text, json, sarif, github");
}

// An option of one value that may be repeated. `take` sees each value in the order of the command line.
CLI::Option* add(CLI::App& command, const std::string& names, const std::string& value, const std::string& help,
                 const std::function<void(const std::string&)>& take) {
  return command.add_option_function<std::string>(names, take, help)->type_name(value)->trigger_on_parse();
}

// The same for an option with no value.
void add_flag(CLI::App& command, const std::string& names, const std::string& help, std::function<void()> take) {
  command.add_flag_callback(names, std::move(take), help)->trigger_on_parse();
}

// The catalog starts with "none", and then the target that keeps the source's language.
void choose_default_target(Settings& settings) {
  if (settings.word("target") == "none") settings.add_text("target", glvet::catalog(Catalog::Targets)[1]);
}

void add_library_option(CLI::App& command, const glvet::Option& option, Settings& settings) {
  const std::string flag(option.flag);
  const std::string syntax(option.syntax);
  const std::string help(option.help);
  if (option.type != glvet::ValueType::Boolean) {
    add(command, flag, syntax, help, [&](const std::string& value) { settings.add(parse_setting(option, value)); });
  } else if (option.shape == glvet::OptionShape::Map) {
    add(command, flag, syntax, help, [&](const std::string& name) { settings.add({&option, name, "", {1}}); });
    add(command, std::string(option.off_flag), syntax, "Turn one off",
        [&](const std::string& name) { settings.add({&option, name, "", {0}}); });
  } else {
    command.add_flag_function(
        flag, [&](int64_t count) { settings.add({&option, "", "", {count > 0 ? 1.0 : 0.0}}); }, help);
  }
}

void add_library_options(CLI::App& command, glvet::OptionScope scope, Settings& settings) {
  for (const glvet::Option& option : option_table()) {
    if (option.scope == scope) add_library_option(command, option, settings);
  }
}

void add_translation_options(CLI::App& command, Settings& settings) {
  add_library_options(command, glvet::OptionScope::Code, settings);
  add_flag(command, "-O", "Optimise: the same as --enable optimize", [&] { settings.turn_on("optimize"); });
  add_flag(command, "--minify", "Write the shortest GLSL", [&] { settings.turn_on("minify"); });
  add_flag(command, "--ship", "Minify into a WebGL shader that replaces the source", [&] {
    settings.turn_on("ship");
    choose_default_target(settings);
  });
  command.footer(translation_help);
}

void add_file_options(CLI::App& command, Arguments& arguments, const char* files_help) {
  command.add_option("FILE", arguments.files, files_help)->required()->type_name("");
  add(command, "--stage", "STAGE", "vertex or fragment; the file's ending decides by default",
      [&](const std::string& name) { arguments.stage = parse_stage(name); });
  add_flag(command, "--json", "Write a line of JSON, as batch does", [&] { arguments.format = Format::Json; });
}

void add_output_option(CLI::App& command, Arguments& arguments) {
  add(command, "-o,--output", "FILE", "Where to write; give one for each input",
      [&](const std::string& path) { arguments.outputs.push_back(path); });
}

void add_sandbox_options(CLI::App& command, Arguments& arguments) {
  CLI::Option* off = command.add_flag("--no-sandbox", arguments.no_sandbox, "Compile in this process, unconfined");
  add(command, "--deadline", "MS", "The time that the sandbox gives each compile or link; 10000 by default",
      [&](const std::string& text) { arguments.deadline_ms = parse_number<int64_t>(text); })
      ->excludes(off);
  add(command, "--worker", "FILE", "The sandbox's worker, in place of the built-in one", [&](const std::string& path) {
    arguments.worker = path;
  })->excludes(off);
}

CLI::App& add_command(CLI::App& app, Arguments& arguments, Command which, const char* name, const char* help) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.callback([&arguments, which] { arguments.command = which; });
  add_library_options(command, glvet::OptionScope::Preprocess, arguments.settings);
  add_sandbox_options(command, arguments);
  if (which == Command::Preprocess) return command;
  add_library_options(command, glvet::OptionScope::Compile, arguments.settings);
  if (which != Command::Tree) add_library_options(command, glvet::OptionScope::Link, arguments.settings);
  if (which != Command::Check) add_translation_options(command, arguments.settings);
  return command;
}

void add_commands(CLI::App& app, Arguments& arguments) {
  constexpr const char* kPairHelp = "A shader, or a pair to link; - is standard input";

  CLI::App& check = add_command(app, arguments, Command::Check, "check", "Give a browser's verdict on shaders");
  add_file_options(check, arguments, "Shaders, or folders to search; - is standard input");
  check.add_flag("--link", arguments.link, "Judge a vertex and a fragment shader as a program");
  add(check, "--format", "FORMAT", "text (the default), json, sarif, or github for a workflow's annotations",
      [&](const std::string& name) { arguments.format = parse_format(name); });
  add(check, "-j,--jobs", "N", "Check N files at once; one for each core by default",
      [&](const std::string& text) { arguments.jobs = parse_number<unsigned>(text); });

  CLI::App& translate = add_command(app, arguments, Command::Translate, "translate", "Write safe code for a target");
  add_file_options(translate, arguments, kPairHelp);
  add_output_option(translate, arguments);

  CLI::App& reflect = add_command(app, arguments, Command::Reflect, "reflect", "List the variables that a host binds");
  add_file_options(reflect, arguments, kPairHelp);

  CLI::App& preprocess = add_command(app, arguments, Command::Preprocess, "preprocess", "Show what the parser sees");
  add_file_options(preprocess, arguments, "A shader; - is standard input");
  add_output_option(preprocess, arguments);

  CLI::App& disassemble = *app.add_subcommand("disassemble", "Show Direct3D 9 bytecode as assembly");
  disassemble.callback([&arguments] {
    arguments.command = Command::Preprocess;
    arguments.settings.add_text("spec", "d3d9");
  });
  disassemble.add_option("FILE", arguments.files, "A shader or an effect; - is standard input")
      ->required()
      ->type_name("");
  add_sandbox_options(disassemble, arguments);
  add_output_option(disassemble, arguments);

  CLI::App& tree = add_command(app, arguments, Command::Tree, "tree", "Show the typed tree, for debugging");
  add_file_options(tree, arguments, "A shader; - is standard input");
  add_output_option(tree, arguments);
  add(tree, "--after", "PASS", "Show it after this pass; validate by default",
      [&](const std::string& name) { arguments.pass = name; });

  add_command(app, arguments, Command::Batch, "batch", "Serve JSON requests, one a line; the options are defaults");
}

void settle_defaults_for_files(Arguments& arguments) {
  Settings& settings = arguments.settings;
  if (!settings.has("extensions") && arguments.command != Command::Batch) settings.add_text("extensions", "any");
  if (!settings.has("warnings") && arguments.command != Command::Batch) settings.add_text("warnings", "portability");
}

void require_link_for_its_options(const Arguments& arguments) {
  const bool is_lone = (arguments.command == Command::Check && !arguments.link) ||
                       (arguments.command == Command::Translate && arguments.files.size() == 1);
  std::string flags;
  bool any_is_given = false;
  for (const glvet::Option& option : option_table()) {
    // A mode alone changes nothing, and so is harmless.
    if (option.scope != glvet::OptionScope::Link || option.shape == glvet::OptionShape::One) continue;
    flags.append(flags.empty() ? "" : " and ").append(option.flag);
    any_is_given |= arguments.settings.has(option.key);
  }
  if (is_lone && any_is_given) throw UsageError(flags + " apply to a pair that is linked");
}

// It has no worker yet.
glvet::Compiler sandboxed_compiler(const Arguments& arguments) {
  auto compiler = arguments.worker ? glvet::Compiler::sandboxed(*arguments.worker) : glvet::Compiler::sandboxed();
  if (arguments.deadline_ms && !compiler.set_sandbox_limit(glvet::SandboxLimit::DeadlineMs, *arguments.deadline_ms)) {
    throw UsageError("--deadline takes from 1 to 2147483647 milliseconds");
  }
  return compiler;
}

}  // namespace

glvet::Compiler make_compiler(const Arguments& arguments) {
  if (arguments.no_sandbox) return {};
  glvet::Compiler compiler = sandboxed_compiler(arguments);
  const glvet::Result started = compiler.restart();
  if (started.ok()) return compiler;
  constexpr std::string_view kLabel = "ERROR: ";
  const std::string line(started.log().substr(0, started.log().find('\n')));
  throw std::runtime_error(line.substr(kLabel.size()) + "; --no-sandbox runs without it");
}

std::optional<Arguments> parse_arguments(int argc, char** argv) {
  Arguments arguments;
  CLI::App app("Validates untrusted WebGL shaders and translates them to safe code for a driver.", "glvet");
  app.set_version_flag("--version", "glvet " + std::string(glvet::version()));
  app.require_subcommand(0, 1);  // Requiring one would hide the name of a misspelt one.
  add_commands(app, arguments);
  for (CLI::App* command : {&app, app.get_subcommand("check"), app.get_subcommand("preprocess")}) {
    command->footer(kExamples);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answer) {
    std::ostringstream text;
    app.exit(answer, text);
    write_standard_output(text.str());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) throw UsageError(std::string(error.what()) + "; see glvet --help");
  }
  if (app.get_subcommands().empty()) {
    throw UsageError(
        (argc > 1 ? in_quotes(argv[1]) + " is no command; give one" : "give a command") +
        std::string(": check, translate, reflect, preprocess, disassemble, tree or batch; see glvet --help"));
  }
  require_link_for_its_options(arguments);
  settle_defaults_for_files(arguments);
  // Names and activity depend on -O and --minify, which act only when there is code.
  if (arguments.command == Command::Reflect && arguments.settings.has("switches")) {
    choose_default_target(arguments.settings);
  }
  make_options(arguments.settings, glvet::Spec::WebGL1);  // A bad option is reported once, before any work.
  return arguments;
}

}  // namespace cli
