#include "includes.h"

#include <algorithm>
#include <map>

#include "../errors.h"
#include "../paths.h"

namespace project {
namespace {

constexpr size_t kMostIncludedMiB = 32;  // as much as the compiler takes
constexpr size_t kMostInclusions = 100'000;
constexpr size_t kDeepestInclusion = 200;

bool is_pragma_once(const Token& token) {
  Scanner scanner(token);
  return token.kind == Token::Directive && scanner.take("pragma") && scanner.take("once");
}

bool has_pragma_once(std::string_view text) {
  if (text.find("once") == std::string_view::npos) return false;
  Scanner scanner(text);
  while (const Token token = scanner.next()) {
    if (is_pragma_once(token)) return true;
  }
  return false;
}

class IncludeResolver {
 public:
  explicit IncludeResolver(Finder& finder) : finder_(finder) {}

  // `conditionals` are those that are open around the text.
  void add(const MappedText& text, int conditionals, size_t depth) {
    Rewriter rewriter(text, out);
    Scanner scanner(text.text());
    while (const Token token = scanner.next()) {
      if (token.kind != Token::Directive) continue;
      conditionals += nesting_change(token);
      if (is_pragma_once(token)) {
        rewriter.drop(token.text);
        if (depth == 0) once_[text.place_of(token.text).file->path].is_certain = true;
      }
      const std::optional<IncludedName> included = included_name(token);
      if (!included) continue;
      const Place place = text.place_of(token.text);
      const Finder::Found& found = find(*included, *place.file);
      if (!found.file && included->is_angled && included->name.find_first_of("./") == std::string::npos) continue;
      rewriter.drop(token.text);
      found.file ? include(found.file, place, conditionals, depth + 1) : out.write_problem(found.problem, place);
    }
    rewriter.finish();
  }

  MappedText out;

 private:
  struct Once {
    size_t number = 0;
    bool is_certain = false;  // It has been included outside any conditional.
  };

  const Finder::Found& find(const IncludedName& included, const TextFile& from) {
    const std::string& name = included.name;
    const auto [entry, is_new] = found_.try_emplace({from.path, (included.is_angled ? "<" : "\"") + name});
    if (!is_new) return entry->second;
    std::vector<std::string> paths;
    for (const std::string& folder : finder_.folders_for(name, from, !included.is_angled)) {
      const std::string path = join_paths(folder, "./" + name);
      if (ending_of(name).empty()) paths.push_back(path + ".glsl");
      paths.push_back(path);
    }
    return entry->second = finder_.first_of(paths, name);
  }

  void include(const std::shared_ptr<const TextFile>& file, const Place& directive, int conditionals, size_t depth) {
    const std::string cycle = cycle_through(*file, directive);
    const bool is_once = once_.contains(file->path) || has_pragma_once(file->text);
    if (is_once && (!cycle.empty() || once_[file->path].is_certain)) return;
    if (!cycle.empty()) return out.write_problem({"include-cycle", cycle}, directive);
    if (!finder_.charge(file->text.size(), depth, directive)) return;

    // Only the preprocessor knows whether an earlier copy was in a branch that it took, so such copies get a guard.
    std::string guard;
    if (is_once) {
      Once& once = once_[file->path];
      if (conditionals > 0 && once.number == 0) once.number = ++guards_;
      if (once.number > 0) guard = "GLVET_ONCE_" + std::to_string(once.number);
      once.is_certain = conditionals == 0;
    }
    if (!guard.empty()) out.write("#ifndef " + guard + "\n#define " + guard + "\n", directive);
    add(MappedText(file, std::make_shared<Place>(directive)), conditionals, depth);
    if (!guard.empty()) out.write("\n#endif", directive);
  }

  Finder& finder_;
  std::map<std::pair<std::string, std::string>, Finder::Found> found_;
  std::map<std::string, Once> once_;
  size_t guards_ = 0;
};

}  // namespace

Finder::Finder(Reach& reach, std::span<const std::string> include_folders) : reach_(reach) {
  for (const std::string& folder : include_folders) include_folders_.push_back(host::real_path(folder));
}

std::vector<std::string> Finder::folders_for(const std::string& name, const TextFile& from, bool looks_beside) const {
  if (name.starts_with('/')) return reach_.tops();  // as in a page's URLs, and in vite-plugin-glsl
  const std::string own = from.path.empty() ? reach_.tops().front() : parent_of(from.path);
  std::vector<std::string> folders;
  if (looks_beside) folders.push_back(own);
  folders.insert(folders.end(), include_folders_.begin(), include_folders_.end());
  if (name.starts_with("./") || name.starts_with("../")) return folders;
  for (std::string folder = own; !folder.empty(); folder = parent_of(folder)) {
    folders.push_back(join_paths(folder, "node_modules"));
  }
  // A copy of a library often lies at the project's top.
  if (name.find('/') != std::string::npos) folders.insert(folders.end(), reach_.tops().begin(), reach_.tops().end());
  return folders;
}

Finder::Found Finder::first_of(std::span<const std::string> paths, const std::string& name) {
  Problem problem = {"include-not-found",
                     "cannot find " + in_quotes(name) + " beside this file, in a folder of -I or in node_modules"};
  if (name.starts_with('/')) problem.message = "cannot find " + in_quotes(name) + " from the project's top folder";
  for (const std::string& path : paths) {
    const Reach::Opened& opened = reach_.open(path);
    if (opened.file) return {opened.file};
    if (opened.problem.empty()) continue;
    if (!opened.is_outside) return {nullptr, {"include-unreadable", unreadable(name, opened.problem)}};
    problem = {"include-outside-project", unreadable(name, opened.problem)};
  }
  return {nullptr, problem};
}

bool Finder::charge(size_t bytes, size_t depth, const Place& directive) {
  if (excess_.size() > 0) return false;
  bytes_ += bytes;
  std::string excess;
  if (bytes_ > kMostIncludedMiB << 20) excess = "add more than " + std::to_string(kMostIncludedMiB) + " MiB of text";
  if (++inclusions_ > kMostInclusions) excess = "number more than " + std::to_string(kMostInclusions);
  if (depth > kDeepestInclusion) excess = "nest more than " + std::to_string(kDeepestInclusion) + " deep";
  if (excess.empty()) return true;
  excess_.write_problem({"includes-too-large", "the shader's includes " + excess}, directive);
  return false;
}

MappedText Finder::or_excess(MappedText text) const {
  if (excess_.size() > 0) return excess_;
  return text;
}

// vite-plugin-glsl also takes a name with no quotes and a final `;`, glslViewer `#pragma include`, and glslify-import
// `#pragma glslify: import('name')`.
std::optional<IncludedName> included_name(const Token& directive) {
  Scanner scanner(directive);
  const bool is_import = scanner.take("pragma") && scanner.take("glslify");
  if (is_import ? !(scanner.take(":") && scanner.take("import") && scanner.take("(")) : !scanner.take("include"))
    return {};
  std::string_view rest = scanner.rest();
  const bool is_angled = rest.starts_with('<');
  std::string_view ends = " \t;)\r\n";
  if (is_angled || rest.starts_with('"') || rest.starts_with('\'')) {
    ends = is_angled ? ">" : rest.substr(0, 1);
    rest.remove_prefix(1);
    if (rest.find(ends) == std::string_view::npos) return {};
  }
  std::string name(rest.substr(0, rest.find_first_of(ends)));
  std::ranges::replace(name, '\\', '/');
  if (name.empty()) return {};
  return IncludedName{std::move(name), is_angled};
}

MappedText resolve_includes(const MappedText& text, Finder& finder) {
  IncludeResolver resolver(finder);
  resolver.add(text, 0, 0);
  return finder.or_excess(std::move(resolver.out));
}

std::string cycle_through(const TextFile& file, const Place& directive) {
  const Place* first = &directive;
  while (first && first->file->path != file.path) first = first->included_from.get();
  if (!first) return "";
  std::string chain = in_quotes(file.name);
  for (const Place* link = &directive; link != first->included_from.get(); link = link->included_from.get()) {
    chain.insert(0, in_quotes(link->file->name) + " -> ");
  }
  return "the includes form a cycle: " + chain;
}

}  // namespace project
