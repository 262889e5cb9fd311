#include "drafts.h"

#include <algorithm>

#include "bytecode.h"
#include "paths.h"
#include "reach.h"
#include "reports/words.h"

namespace project {
namespace {

using glvet::Stage;

Stage other(Stage stage) { return stage == Stage::Vertex ? Stage::Fragment : Stage::Vertex; }

bool is_named_as_bytecode(const std::string& path) { return has_bytecode_ending(ending_of(path)); }

Stage stage_of_lone(const std::string& path, const Choices& choices) {
  if (const auto stage = choices.stage ? choices.stage : stage_of_name(path)) return *stage;
  if (choices.default_stage) return *choices.default_stage;
  if (choices.is_library || choices.preludes == std::vector<std::string>{"shadertoy"}) return Stage::Fragment;
  if (const std::string problem = path == "-" ? "" : host::status(path).problem; !problem.empty()) {
    host::refuse(unreadable(path, problem), path);
  }
  if (is_named_as_script(path))
    host::refuse(in_quotes(path) + " is a script or a page; the npm package's 'glvet check' finds the shaders in it");
  host::refuse("the name " + in_quotes(path) + " does not tell the stage; give --stage vertex or fragment");
}

void choose_stages(std::optional<Stage> first, std::optional<Stage> second, std::vector<Draft>& pair) {
  if (first && first == second) {
    host::refuse(std::string("both files are ") + word(*first) + " shaders, and a program has one of each");
  }
  pair[0].stage = first.value_or(other(second.value_or(Stage::Fragment)));
  pair[1].stage = other(pair[0].stage);
}

}  // namespace

Choices choices_for_entry(Configs& configs, const std::string& path, const std::string& top) {
  Choices choices = configs.choices_for(path);
  if (!top.empty()) choices.granted.push_back(top);
  choices.is_searched = !top.empty();
  return choices;
}

std::shared_ptr<const TextFile> read_entry(const std::string& path, const Choices& choices, bool is_binary) {
  if (path != "-" && host::status(path).is_link) {
    const Reach reach(path, choices.granted);
    const std::string real = host::real_path(path);
    const std::string objection =
        !real.empty() && (choices.is_searched || reach.is_in_project()) ? reach.objection(real) : "";
    if (!objection.empty()) host::refuse(unreadable(path, "it is a link to another file, and " + objection), path);
  }
  host::Contents contents = is_binary ? read_whole(path) : read_utf8(path);
  if (!contents.problem.empty()) host::refuse(unreadable(path, contents.problem), path);
  const std::string name = path == "-" ? "<stdin>" : path;
  const bool is_file = path != "-" && host::status(path).kind == host::Kind::File;
  return std::make_shared<TextFile>(
      TextFile{name, is_file ? host::real_path(path) : located("<stdin>"), std::move(contents.bytes)});
}

std::vector<Draft> read_drafts(const FoundEntry& entry, const Choices& given) {
  const std::vector<std::string>& paths = entry.paths;
  if (paths.size() > 2) host::refuse("give one shader, or a vertex and a fragment shader");
  if (paths.size() == 2 && given.stage)
    host::refuse("--stage cannot describe a pair; put the vertex shader first instead");
  const bool is_named_so = std::ranges::any_of(paths, is_named_as_bytecode);
  const bool is_bytecode = given.settings.has("spec") ? given.settings.word("spec") == "d3d9" : is_named_so;
  if (!is_bytecode && is_named_so) host::refuse("a .vso, .pso or .fxb file is Direct3D 9 bytecode, whose spec is d3d9");

  Configs configs(given);
  std::vector<Draft> drafts;
  for (const std::string& path : paths)
    drafts.push_back({path, {}, choices_for_entry(configs, path, entry.top), {}, is_bytecode});
  if (!is_bytecode && drafts.size() == 2) choose_stages(stage_of_name(paths[0]), stage_of_name(paths[1]), drafts);
  if (!is_bytecode && drafts.size() == 1) drafts[0].stage = stage_of_lone(paths[0], drafts[0].choices);
  for (Draft& draft : drafts) {
    const std::shared_ptr<const TextFile> file = read_entry(draft.name, draft.choices, is_bytecode);
    draft.name = file->name;
    draft.text = MappedText(file);
    if (is_bytecode) draft.choices.settings.add_text("spec", "d3d9");
  }
  if (!is_bytecode) return drafts;
  // What has no version token is refused with the same words whatever its stage.
  const auto first = stage_of_bytecode(drafts[0].text.text());
  drafts[0].stage = given.stage.value_or(first.value_or(Stage::Vertex));
  if (drafts.size() == 2) choose_stages(first, stage_of_bytecode(drafts[1].text.text()), drafts);
  return drafts;
}

}  // namespace project
