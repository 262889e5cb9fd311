#include "glslify.h"

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "../errors.h"
#include "../paths.h"

namespace project {
namespace {

using Renames = std::map<std::string, std::string, std::less<>>;
using Names = std::set<std::string, std::less<>>;

struct Requirement {
  std::string alias;
  std::string path;
  Renames bindings;  // from the module's names to the requirer's expressions
};

std::string trimmed(std::string_view text) {
  constexpr std::string_view kPadding = " \t'\"";
  text.remove_prefix(std::min(text.find_first_not_of(kPadding), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(kPadding) + 1));
}

// What follows `#pragma glslify:`.
std::optional<Scanner> glslify_pragma(const Token& token) {
  if (token.kind != Token::Directive) return {};
  Scanner scanner(token);
  return scanner.take("pragma") && scanner.take("glslify") && scanner.take(":") ? std::optional(scanner) : std::nullopt;
}

std::optional<Requirement> requirement_of(Scanner pragma) {
  Requirement requirement = {std::string(pragma.next().text), "", {}};
  if (!pragma.take("=") || !pragma.take("require") || !pragma.take("(")) return {};
  std::string_view list = pragma.rest();
  list = list.substr(0, list.find(')'));
  requirement.path = trimmed(list.substr(0, list.find(',')));
  while (list.find(',') != std::string_view::npos) {
    list.remove_prefix(list.find(',') + 1);
    // `a = b = c` binds both a and b.
    std::string_view binding = list.substr(0, list.find(','));
    const std::string value = trimmed(binding.substr(binding.rfind('=') + 1));
    for (size_t at = 0; (at = binding.find('=')) != std::string_view::npos; binding.remove_prefix(at + 1)) {
      requirement.bindings[trimmed(binding.substr(0, at))] = value;
    }
  }
  return requirement;
}

// Calls `visit(word, is_global_declaration)` for each word that is not a field, and `visit_directive` for the rest.
void visit_names(std::string_view text, auto visit, auto visit_directive) {
  Scanner scanner(text);
  Token before;
  int depth = 0;
  int fields_depth = -1;  // inside the braces of a struct
  bool awaits_fields = false;
  bool is_initialiser = false;
  while (const Token token = scanner.next()) {
    if (token.kind == Token::Directive) {
      visit_directive(token);
      continue;
    }
    const char mark = token.kind == Token::Mark ? token.text.front() : '\0';
    if (mark == '(' || mark == '[' || mark == '{') ++depth;
    if (mark == '{' && std::exchange(awaits_fields, false)) fields_depth = depth;
    if (mark == '}' && depth == fields_depth) fields_depth = -1;
    if (mark == ')' || mark == ']' || mark == '}') --depth;
    if (depth == 0 && (mark == '=' || mark == ',' || mark == ';')) is_initialiser = mark == '=';
    if (token.text == "struct") awaits_fields = true;
    if (token.kind == Token::Word && before.text != ".") {
      // A declared name follows a type or a comma, and no name follows it.
      const Token after = Scanner(scanner).next();
      const bool follows_type = before.kind == Token::Word || before.text == "," || before.text == "]";
      const bool is_declared = follows_type && after.kind == Token::Mark && before.text != "precision";
      const bool is_precision = before.text == "lowp" || before.text == "mediump" || before.text == "highp";
      if (depth != fields_depth || !is_declared) {
        visit(token.text, is_declared && !is_precision && depth == 0 && !is_initialiser && token.text != "layout");
      }
    }
    before = token;
  }
}

class ModuleBundler {
 public:
  explicit ModuleBundler(Finder& finder) : finder_(finder) {}

  // Gives the name of what the text exports, or nothing. The entry is at depth 0, and keeps its names.
  std::string add(const MappedText& text, Renames renames, size_t depth) {
    choose_names(text.text(), depth > 0, renames);
    std::string exported;
    Rewriter rewriter(text, out);
    const auto rename = [&](std::string_view word, bool) {
      const auto found = renames.find(word);
      if (found != renames.end() && found->second != word) rewriter.replace(word, found->second);
    };
    visit_names(text.text(), rename, [&](const Token& directive) {
      std::optional<Scanner> pragma = glslify_pragma(directive);
      if (!pragma) return;
      if (const std::optional<Requirement> requirement = requirement_of(*pragma)) {
        rewriter.drop(directive.text);
        const std::string name = require(*requirement, renames, text.place_of(directive.text), depth + 1);
        if (!name.empty()) renames[requirement->alias] = name;
      } else if (pragma->take("export") && pragma->take("(")) {
        rewriter.drop(directive.text);
        exported = pragma->next().text;
      }
    });
    rewriter.finish();
    return renames.contains(exported) ? renames[exported] : exported;
  }

  MappedText out;

 private:
  // Afterwards every name of the text is taken, so that what it requires can't be hidden by one of its locals.
  void choose_names(std::string_view text, bool is_module, Renames& renames) {
    Names mentioned;
    Names globals;
    Names exempt;  // aliases and macros
    const auto note = [&](std::string_view word, bool is_global) { (is_global ? globals : mentioned).emplace(word); };
    visit_names(text, note, [&](const Token& directive) {
      const std::optional<Scanner> pragma = glslify_pragma(directive);
      if (const auto requirement = pragma ? requirement_of(*pragma) : std::nullopt) exempt.insert(requirement->alias);
      if (Scanner scanner(directive); scanner.take("define")) exempt.emplace(scanner.next().text);
    });
    for (const std::string& global : globals) {
      if (renames.contains(global) || exempt.contains(global)) continue;
      std::string name = global;
      while (is_module &&
             (taken_.contains(name) || (name != global && (mentioned.contains(name) || globals.contains(name))))) {
        name = global + (global.ends_with('_') ? "" : "_") + std::to_string(suffixes_[global]++);
      }
      taken_.insert(renames[global] = name);
    }
    // A module's local is no rival to a later module's uniform, which the page sets by name, unless it may hide it.
    if (is_module && exempt.empty()) return;
    for (const std::string& word : mentioned) {
      if (!exempt.contains(word)) taken_.insert(word);
    }
  }

  std::string require(const Requirement& requirement, const Renames& outer, const Place& directive, size_t depth) {
    const auto fail = [&](Problem problem) {
      out.write_problem(std::move(problem), directive);
      return std::string();
    };
    const Finder::Found found = find(requirement.path, *directive.file);
    if (!found.file) return fail(found.problem);
    if (const std::string cycle = cycle_through(*found.file, directive); !cycle.empty())
      return fail({"include-cycle", cycle});

    Renames bindings = requirement.bindings;
    for (auto& [inner, value] : bindings) {
      const std::string head = value.substr(0, value.find('.'));
      if (const auto renamed = outer.find(head); renamed != outer.end()) value.replace(0, head.size(), renamed->second);
    }
    const auto [instance, is_new] = exports_.try_emplace({found.file->path, bindings});
    if (is_new && finder_.charge(found.file->text.size(), depth, directive)) {
      const MappedText text(found.file, std::make_shared<Place>(directive));
      instance->second = add(resolve_includes(text, finder_), bindings, depth);
      out.write("\n", directive);
    }
    if (!instance->second.empty()) return instance->second;
    return fail({"glslify-no-export", in_quotes(found.file->name) + " has no '#pragma glslify: export(NAME)'"});
  }

  // As Node finds a module, with shaders' endings, and the key `glslify` of package.json before `main`.
  Finder::Found find(const std::string& name, const TextFile& from) {
    constexpr std::array kEndings = {"",    ".glsl", ".vert", ".frag",    ".vs",
                                     ".fs", ".vsh",  ".fsh",  ".vshader", ".fshader"};
    Finder::Found found;
    for (const std::string& folder : finder_.folders_for(name, from, name.starts_with('.'))) {
      const std::string path = join_paths(folder, "./" + name);
      std::vector<std::string> paths;
      for (const std::string& stem : {path, join_paths(path, main_of_package(path)), path + "/index"}) {
        for (const char* ending : kEndings) paths.push_back(stem + ending);
      }
      Finder::Found here = finder_.first_of(paths, name);
      if (here.file) return here;
      if (found.problem.name.empty() || here.problem.name != "include-not-found") found = std::move(here);
    }
    return found;
  }

  std::string main_of_package(const std::string& folder) {
    const auto& file = finder_.reach().open(folder + "/package.json").file;
    const auto manifest = nlohmann::json::parse(file ? file->text : "{}", nullptr, false);
    for (const char* key : {"glslify", "main"}) {
      const auto value = manifest.find(key);
      if (value != manifest.end() && value->is_string() && ending_of(*value) != ".js") return *value;
    }
    return "index";
  }

  Finder& finder_;
  Names taken_;
  std::map<std::string, size_t> suffixes_;
  std::map<std::pair<std::string, Renames>, std::string> exports_;  // by a module's path and bindings
};

}  // namespace

MappedText resolve_glslify(const MappedText& text, Finder& finder) {
  ModuleBundler bundler(finder);
  bundler.add(text, {}, 0);
  if (bundler.out.text() == text.text()) return text;

  MappedText out;
  Rewriter rewriter(bundler.out, out);
  const std::string_view whole = bundler.out.text();
  const std::string_view version = version_line(whole);
  rewriter.replace(whole.substr(version.empty() ? 0 : bundler.out.offset_of(version) + version.size(), 0),
                   version.empty() ? "#define GLSLIFY 1\n" : "\n#define GLSLIFY 1");
  rewriter.finish();
  return finder.or_excess(std::move(out));
}

}  // namespace project
