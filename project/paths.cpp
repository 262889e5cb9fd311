#include "paths.h"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <vector>

#include "errors.h"

namespace project {
namespace {

std::vector<std::string> split_at(char separator, std::string_view text) {
  std::vector<std::string> parts(1);
  for (const char c : text) c == separator ? void(parts.emplace_back()) : parts.back().push_back(c);
  return parts;
}

// Replaces the innermost `{a,b}` until none is left.
std::vector<std::string> expand_braces(std::string_view glob) {
  constexpr size_t kMostGlobs = 1024;
  std::vector<std::string> globs = {std::string(glob)};
  for (size_t index = 0; index < globs.size();) {
    const std::string whole = globs[index];
    const size_t close = whole.find('}');
    const size_t open = close == std::string::npos ? close : whole.rfind('{', close);
    if (open == std::string::npos) {
      ++index;
      continue;
    }
    globs.erase(globs.begin() + static_cast<ptrdiff_t>(index));
    for (const std::string& choice : split_at(',', std::string_view(whole).substr(open + 1, close - open - 1))) {
      globs.push_back(whole.substr(0, open).append(choice).append(whole, close + 1));
    }
    if (globs.size() > kMostGlobs) host::refuse("the glob " + in_quotes(glob) + " has too many choices");
  }
  return globs;
}

bool plain_glob_matches(std::string glob, const std::vector<std::string>& names) {
  while (glob.ends_with('/')) glob.pop_back();
  if (glob.find('/') == std::string::npos) glob.insert(0, "**/");
  // reached[n]: the parts so far match the first n names.
  std::vector<char> reached(names.size() + 1, 0);
  reached[0] = 1;
  for (const std::string& part : split_at('/', glob)) {
    if (part.empty() || part == ".") continue;
    if (part == "**") {
      std::fill(std::ranges::find(reached, 1), reached.end(), 1);
      continue;
    }
    for (size_t count = names.size(); count > 0; --count) {
      reached[count] = reached[count - 1] != 0 && fnmatch(part.c_str(), names[count - 1].c_str(), 0) == 0 ? 1 : 0;
    }
    reached[0] = 0;
  }
  return std::ranges::count(reached, 1) > 0;
}

}  // namespace

std::string join_paths(const std::string& folder, const std::string& path) {
  std::string joined = (std::filesystem::path(folder) / path).lexically_normal().string();
  if (joined.size() > 1 && joined.ends_with('/')) joined.pop_back();
  return joined;
}

std::string parent_of(const std::string& path) {
  return path == "/" ? "" : std::filesystem::path(path).parent_path().string();
}

std::string ending_of(const std::string& path) {
  std::string ending = std::filesystem::path(path).extension().string();
  for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return ending;
}

std::string path_from(const std::string& folder, const std::string& path) {
  return std::filesystem::path(path).lexically_proximate(folder).string();
}

bool lies_in(const std::string& path, const std::string& folder) {
  if (folder.empty() || !path.starts_with(folder)) return false;
  return path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/';
}

bool glob_matches(std::string_view glob, const std::string& path) {
  std::vector<std::string> names = split_at('/', path);
  std::erase_if(names, [](const std::string& name) { return name.empty() || name == "."; });
  return std::ranges::any_of(expand_braces(glob),
                             [&](const std::string& one) { return plain_glob_matches(one, names); });
}

}  // namespace project
