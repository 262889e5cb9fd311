#include "search.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "bytecode.h"
#include "paths.h"
#include "reach.h"

namespace project {
namespace {

bool has_plain_ending(const std::string& path) {
  const std::string ending = ending_of(path);
  return ending == ".glsl" || ending == ".essl" || ending == ".tree";
}

// The name that a pair shares, and the word after it that may tell the stage.
std::pair<std::string, std::string> split_name(const std::string& path) {
  const bool is_plain = has_plain_ending(path);
  const std::string stem = path.substr(0, path.size() - (is_plain ? ending_of(path).size() : 0));
  const size_t start = is_plain ? stem.find_last_of("/._-") + 1 : stem.size() - ending_of(path).size();
  std::string word = stem.substr(start);
  word.erase(0, word.find_last_of("._-") + 1);
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return {stem.substr(0, stem.size() - word.size()), word};
}

std::optional<glvet::Stage> stage_in_pair(const std::string& path) {
  if (ending_of(path) == ".vso") return glvet::Stage::Vertex;
  return ending_of(path) == ".pso" ? glvet::Stage::Fragment : stage_of_name(path);
}

// Each vertex shader gets each fragment shader of its name. What has no partner stays alone.
std::vector<FoundEntry> pair_by_name(std::vector<FoundEntry> entries) {
  std::map<std::string, std::array<std::vector<std::string>, 2>> by_name;
  for (const FoundEntry& entry : entries) {
    const auto stage = entry.problem.empty() ? stage_in_pair(entry.paths[0]) : std::nullopt;
    if (stage) by_name[split_name(entry.paths[0]).first][static_cast<size_t>(*stage)].push_back(entry.paths[0]);
  }
  std::vector<FoundEntry> paired;
  for (FoundEntry& entry : entries) {
    const auto stage = entry.problem.empty() ? stage_in_pair(entry.paths[0]) : std::nullopt;
    const auto& [vertex, fragment] = by_name[split_name(entry.paths[0]).first];
    if (!stage || vertex.empty() || fragment.empty()) {
      paired.push_back(std::move(entry));
    } else if (stage == glvet::Stage::Vertex) {
      for (const std::string& partner : fragment) paired.push_back({{entry.paths[0], partner}, entry.top});
    }
  }
  return paired;
}

// Adds the shaders below folders to `found`, without following links to folders.
class FolderSearch {
 public:
  explicit FolderSearch(const Invocation& invocation) : invocation_(invocation), configs_(invocation.choices) {}

  void search(const std::string& top) {
    top_ = top;
    for (pending_ = {top}; !pending_.empty();) {
      const std::string folder = std::move(pending_.back());
      pending_.pop_back();
      const host::Listing listing = host::list(folder);
      for (std::string name : listing.names) {
        const bool is_folder = name.ends_with('/');
        if (is_folder) name.pop_back();
        if (name != "node_modules" && name != ".git")
          consider(folder + (folder.ends_with('/') ? "" : "/") + name, is_folder);
      }
      if (!listing.problem.empty()) add_unreadable(folder, listing.problem);
    }
    if (entries_.empty()) {
      const char* examples = wants_trees_ ? "*.vert.tree" : "*.vert or *.frag";
      entries_.push_back({{top}, top, in_quotes(top) + " holds no file named as a shader, such as " + examples});
    }
    std::ranges::sort(entries_, {}, &FoundEntry::paths);
    if (invocation_.link) entries_ = pair_by_name(std::move(entries_));
    std::ranges::move(entries_, std::back_inserter(found.entries));
    entries_.clear();
  }

  FoundShaders found;

 private:
  bool is_wanted(const std::string& path) const {
    const Settings& settings = invocation_.choices.settings;
    // A spec says which kind of shader to look for.
    const bool is_bytecode = has_bytecode_ending(ending_of(path));
    if (settings.has("spec") && is_bytecode != (settings.word("spec") == "d3d9")) return false;
    if ((ending_of(path) == ".tree") != wants_trees_) return false;
    const bool is_made = path.ends_with(".min.js") || path.ends_with(".d.ts");
    return is_bytecode || stage_of_name(path) || has_plain_ending(path) ||
           (invocation_.finds_scripts && is_named_as_script(path) && !is_made);
  }

  bool lacks_stage(const std::string& path) {
    if (!has_plain_ending(path) || stage_of_name(path)) return false;
    const Choices choices = configs_.choices_for(path);
    return !choices.stage && !choices.default_stage && !choices.is_library &&
           choices.preludes != std::vector<std::string>{"shadertoy"};
  }

  void consider(const std::string& path, bool is_folder) {
    if ((!is_folder && !is_wanted(path)) || configs_.excludes(path, top_)) return;
    if (is_folder) return pending_.push_back(path);
    const host::Status status = host::status(path);
    if (status.kind == host::Kind::Folder) return;
    if (!status.problem.empty()) return add_unreadable(path, status.problem);
    if (lacks_stage(path)) {
      ++found.unknown_stage;
    } else if (status.kind == host::Kind::File) {
      entries_.push_back({{path}, top_, "", is_named_as_script(path)});
    } else {
      add_unreadable(path, "it is not a regular file");  // Opening a pipe could wait for ever.
    }
  }

  void add_unreadable(const std::string& path, const std::string& why) {
    entries_.push_back({{path}, top_, unreadable(path, why)});
  }

  const Invocation& invocation_;
  Configs configs_;
  bool wants_trees_ = invocation_.choices.settings.word("sourceForm") == "tree";
  std::string top_;
  std::vector<std::string> pending_;
  std::vector<FoundEntry> entries_;
};

}  // namespace

std::optional<glvet::Stage> stage_of_name(const std::string& path) { return stage_of_word(split_name(path).second); }

bool is_named_as_script(const std::string& path) {
  constexpr std::array kEndings = {".js",  ".mjs", ".cjs",  ".jsx", ".ts",  ".mts",
                                   ".cts", ".tsx", ".html", ".htm", ".vue", ".svelte"};
  return std::ranges::count(kEndings, ending_of(path)) > 0;
}

std::vector<std::string> partners_of(const std::string& path) {
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  const std::optional<glvet::Stage> stage = stage_in_pair(path);
  std::vector<std::string> partners;
  for (const std::string& name : host::list(folder.empty() ? "." : folder).names) {
    const std::optional<glvet::Stage> other = stage_in_pair(name);
    if (stage && other && other != stage && split_name(folder + name).first == split_name(path).first)
      partners.push_back(folder + name);
  }
  std::ranges::sort(partners);
  return partners;
}

FoundShaders find_shaders(const Invocation& invocation) {
  // Reading a file will report what is wrong with it.
  const auto is_folder = [](const std::string& path) {
    return path != "-" && host::status(path).kind == host::Kind::Folder;
  };
  const auto is_script = [&](const std::string& path) { return invocation.finds_scripts && is_named_as_script(path); };
  const std::vector<std::string>& paths = invocation.files;
  if (invocation.link &&
      !std::ranges::all_of(paths, [&](const auto& path) { return is_folder(path) || is_script(path); })) {
    if (paths.size() != 2) host::refuse("--link takes a vertex and a fragment shader, or folders");
    return {{{paths}}};
  }
  if (invocation.link && invocation.choices.stage) host::refuse("--stage cannot describe pairs");
  FolderSearch folders(invocation);
  for (const std::string& path : paths) {
    is_folder(path) ? folders.search(path) : folders.found.entries.push_back({{path}, "", "", is_script(path)});
  }
  return std::move(folders.found);
}

}  // namespace project
