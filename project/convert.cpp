#include "convert.h"

#include <algorithm>
#include <set>

#include "bytecode.h"
#include "check.h"
#include "paths.h"
#include "reach.h"
#include "reports/json_report.h"
#include "reports/text_report.h"
#include "reports/words.h"

namespace project {
namespace {

void check_output_count(const Invocation& invocation, size_t sources) {
  if (invocation.outputs.empty() || invocation.outputs.size() == sources) return;
  if (sources == invocation.files.size()) host::refuse("give one -o for each input");
  host::refuse("the pass sets two shaders; give an -o for each, the vertex shader's first, or choose one with --stage");
}

// The library can only tell by translating, but the mistake is the user's and not the shader's.
void check_pass_ran(const Outcome& outcome) {
  for (const Message& message : outcome.messages.front()) {
    if (message.name == "pass-not-run") host::refuse(message.text + " [pass-not-run]");
  }
}

// The real paths of the files that were read.
class Inputs {
 public:
  void add(const Job& job) {
    for (const Source& source : job.sources) {
      paths_.insert(host::real_path(source.name));
      for (const Piece& piece : source.map.pieces()) paths_.insert(piece.place.file->path);
    }
  }

  void protect_from(const std::vector<Conversion::File>& files) const {
    for (const Conversion::File& file : files) {
      const bool is_file = file.path != "-" && host::status(file.path).kind == host::Kind::File;
      if (is_file && paths_.contains(host::real_path(file.path)))
        host::refuse("the output would replace the input " + in_quotes(file.path));
    }
  }

 private:
  std::set<std::string> paths_;
};

void add_code(const Invocation& invocation, const Judgement& judgement, Conversion& conversion) {
  const std::vector<Source>& sources = judgement.job.sources;
  std::vector<std::string> outputs = invocation.outputs;
  // Binary code takes no comment between two stages and no final newline.
  conversion.is_binary = judgement.outcome.with_code(0).code_is_binary();
  if (conversion.is_binary && outputs.empty() && sources.size() == 2)
    host::refuse("the code is binary: give one -o for each input");
  for (size_t index = 0; index < sources.size(); ++index) {
    const std::string_view code = judgement.outcome.code(index, sources[index].stage).value_or("");
    if (!outputs.empty()) {
      conversion.files.push_back({outputs[judgement.was_swapped ? 1 - index : index], std::string(code)});
      continue;
    }
    if (sources.size() == 2) conversion.printed.append("// ").append(word(sources[index].stage)).append(" shader\n");
    conversion.printed += code;
    if (!conversion.is_binary && !code.empty() && !code.ends_with('\n')) conversion.printed += '\n';
  }
  if (judgement.was_swapped) std::ranges::reverse(conversion.files);
  Inputs inputs;
  inputs.add(judgement.job);
  inputs.protect_from(conversion.files);
}

Conversion convert_folder(glvet::Compiler& compiler, const Invocation& invocation) {
  if (invocation.outputs.size() != 1) host::refuse("a folder needs one -o, which names the folder to write");
  const std::string& top = invocation.files[0];
  const std::string output = host::real_path(invocation.outputs[0]);
  if (output == host::real_path(top)) host::refuse("the output would replace the input " + in_quotes(top));
  Invocation search = invocation;
  search.finds_scripts = false;
  const FoundShaders found = find_shaders(search);

  Conversion conversion;
  Counts counts = {.unknown_stage = found.unknown_stage};
  Inputs inputs;
  for (const FoundEntry& entry : found.entries) {
    // An earlier run's output is no input.
    if (lies_in(output, host::real_path(top)) && lies_in(located(entry.paths[0]), output)) continue;
    if (!entry.problem.empty()) host::refuse(entry.problem, entry.paths[0]);
    const Judgement judgement = judge(compiler, invocation, read_drafts(entry, invocation.choices));
    if (judgement.job.sources.size() != 1)
      host::refuse(in_quotes(entry.paths[0]) + " holds two shaders; translate it by itself");
    ++counts.by_exit[static_cast<size_t>(judgement.outcome.exit())];
    conversion.diagnostics += text_diagnostics(judgement.job, judgement.outcome);
    inputs.add(judgement.job);
    const std::string_view code = judgement.outcome.code(0, judgement.job.sources[0].stage).value_or("");
    const std::string path = invocation.outputs[0] + "/" + join_paths(".", "./" + entry.paths[0].substr(top.size()));
    // A link in the output folder may be a stranger's too.
    if (!lies_in(host::real_path(path), output))
      host::refuse("cannot write " + in_quotes(path) + ": a link leads out of the folder");
    conversion.files.push_back({path, std::string(code)});
  }
  inputs.protect_from(conversion.files);
  conversion.diagnostics += summary_line(counts);
  conversion.exit = counts.worst();
  if (conversion.exit != Exit::Valid) conversion.files.clear();
  return conversion;
}

}  // namespace

bool converts_folder(const Invocation& invocation) {
  return invocation.command == Command::Translate && invocation.files.size() == 1 && invocation.files[0] != "-" &&
         host::status(invocation.files[0]).kind == host::Kind::Folder;
}

Conversion convert(glvet::Compiler& compiler, const Invocation& invocation) {
  if (converts_folder(invocation)) return convert_folder(compiler, invocation);
  std::vector<Draft> drafts = read_drafts({invocation.files}, invocation.choices);
  if (!drafts[0].is_bytecode) check_output_count(invocation, drafts.size());
  const Judgement judgement = judge(compiler, invocation, std::move(drafts));
  const Job& job = judgement.job;
  const Outcome& outcome = judgement.outcome;
  if (job.tree_after) check_pass_ran(outcome);
  if (invocation.format == Format::Json) return {outcome.exit(), "", json_report({}, job, outcome)};

  Conversion conversion = {outcome.exit(), text_diagnostics(job, outcome)};
  if (outcome.exit() != Exit::Valid) return conversion;
  check_output_count(invocation, job.sources.size());
  if (job.lists_effect) {
    conversion.printed = text_effect(outcome.stages.front());
  } else if (job.reflect && outcome.program) {
    conversion.printed = text_reflection(*outcome.program) + text_registers(job, outcome);
  } else {
    add_code(invocation, judgement, conversion);
  }
  // Damaged bytecode is listed as far as it goes, with a warning.
  if (job.preprocess && job.sources.front().is_bytecode && !outcome.messages.front().empty())
    conversion.exit = Exit::Refused;
  return conversion;
}

}  // namespace project
