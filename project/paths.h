// Paths and globs, as text. Nothing here asks the file system.
#pragma once

#include <string>
#include <string_view>

namespace project {

// Without `.` and inner `..` parts, or a final slash. An absolute `path` stands alone.
std::string join_paths(const std::string& folder, const std::string& path);
// Empty for the root.
std::string parent_of(const std::string& path);
// With its dot, in lower case.
std::string ending_of(const std::string& path);
// The way from `folder` to `path`, which are both absolute.
std::string path_from(const std::string& folder, const std::string& path);
// Whether `path` is `folder` or lies below it.
bool lies_in(const std::string& path, const std::string& folder);

// Whether a glob matches a relative path or one of its folders. It has `*`, `?`, `[a-z]`, `{a,b}` and `**`. One with no
// slash before its end matches at any depth, as in .gitignore.
bool glob_matches(std::string_view glob, const std::string& path);

}  // namespace project
