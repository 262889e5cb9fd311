#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "bytecode.h"
#include "commands.h"
#include "files.h"
#include "json_report.h"
#include "terminal.h"
#include "text_report.h"
#include "words.h"

namespace cli {
namespace {

void check_usage(const Arguments& arguments) {
  const std::vector<std::string>& outputs = arguments.outputs;
  if (arguments.command == Command::Translate && arguments.settings.word("target") == "none") {
    const std::vector<std::string_view> targets = glvet::catalog(glvet::Catalog::Targets);
    throw UsageError("translate needs --to TARGET; choose from " + join(std::span(targets).subspan(1)));
  }
  const bool takes_one = arguments.command == Command::Preprocess || arguments.command == Command::Tree;
  if (takes_one && arguments.files.size() > 1) throw UsageError("give one shader");
  if (!outputs.empty() && arguments.format == Format::Json) {
    throw UsageError("--json writes to standard output, so it takes no -o");
  }
}

void check_output_count(const Arguments& arguments, const Job& job) {
  if (arguments.outputs.empty() || arguments.outputs.size() == job.sources.size()) return;
  if (job.sources.size() == arguments.files.size()) throw UsageError("give one -o for each input");
  throw UsageError(
      "the pass sets two shaders; give an -o for each, the vertex shader's first, or choose one with --stage");
}

// The library can only tell by translating, but the mistake is the user's and not the shader's.
void check_pass_ran(const Outcome& outcome) {
  for (const glvet::Diagnostic& diagnostic : outcome.stages.front().diagnostics()) {
    if (diagnostic.name() == "pass-not-run") throw UsageError(std::string(diagnostic.message()) + " [pass-not-run]");
  }
}

bool is_terminal(const Destination& destination) {
  if (destination.descriptor >= 0) return isatty(destination.descriptor) != 0;
  std::error_code missing;
  if (!std::filesystem::is_character_file(destination.path, missing)) return false;
  const int device = open(destination.path.c_str(), O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  if (device < 0) return false;  // The write will say why.
  const bool answer = isatty(device) != 0;
  close(device);
  return answer;
}

// Binary code takes no comment between two stages and no final newline, and a terminal would obey its bytes.
std::vector<Destination> binary_destinations(const Job& job, std::vector<Destination> given) {
  if (given.empty() && job.sources.size() == 2) throw UsageError("the code is binary: give one -o for each input");
  if (given.empty()) given.push_back({"-", STDOUT_FILENO});
  if (std::ranges::any_of(given, is_terminal)) {
    throw UsageError("the code is binary, and is not written to a terminal: give -o FILE, a pipe or --json");
  }
  return given;
}

void write_code(const Job& job, const Outcome& outcome, const std::vector<Destination>& destinations) {
  std::vector<Output> outputs;
  for (size_t index = 0; index < job.sources.size(); ++index) {
    const glvet::Stage stage = job.sources[index].stage;
    const std::string_view code = outcome.code(index, stage).value_or("");
    if (!destinations.empty()) {
      outputs.push_back({destinations[index], code});
      continue;
    }
    if (job.sources.size() == 2) write_standard_output(std::string("// ") + word(stage) + " shader\n");
    write_standard_output(code);
    if (!code.empty() && !code.ends_with('\n')) write_standard_output("\n");
  }
  write_outputs(outputs);
}

}  // namespace

Exit convert(const Arguments& arguments) {
  check_usage(arguments);
  std::vector<Destination> outputs = find_destinations(arguments.outputs, arguments.files);
  Job job = {.sources = read_sources(arguments.files, arguments.stage, arguments.settings),
             .preprocess = arguments.command == Command::Preprocess,
             .reflect = arguments.command == Command::Reflect};
  if (arguments.command == Command::Tree) job.tree_after = arguments.pass;
  const bool has_effect = is_effect(job.sources.front());
  if (!has_effect) check_output_count(arguments, job);
  if (put_vertex_first(job)) std::ranges::reverse(outputs);

  glvet::Compiler compiler = make_compiler(arguments);
  if (!arguments.stage && job.tree_after && has_effect)
    throw UsageError("an effect has two stages; choose one with --stage");
  if (!arguments.stage) expand_effect(compiler, arguments.settings, job.reflect, job);
  const Outcome outcome = run_job(compiler, arguments.settings, job);
  if (job.tree_after) check_pass_ran(outcome);
  if (arguments.format == Format::Json) {
    write_standard_output(json_report({}, job, outcome));
    return outcome.exit();
  }
  write_standard_error(text_diagnostics(job, outcome));
  if (outcome.exit() != Exit::Valid) return outcome.exit();
  check_output_count(arguments, job);
  if (job.lists_effect) {
    write_standard_output(text_effect(outcome.stages.front()));
  } else if (job.reflect && outcome.program) {
    write_standard_output(text_reflection(*outcome.program) + text_registers(job, outcome));
  } else {
    write_code(job, outcome, outcome.with_code(0).code_is_binary() ? binary_destinations(job, outputs) : outputs);
  }
  // Damaged bytecode is listed as far as it goes, with a warning.
  const bool is_cut_short = job.preprocess && job.sources.front().is_bytecode && !outcome.worst().diagnostics().empty();
  return is_cut_short ? Exit::Refused : Exit::Valid;
}

}  // namespace cli
