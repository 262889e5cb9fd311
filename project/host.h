// All that this folder needs from outside. The command defines it over the system, and the WebAssembly module over
// JavaScript. A `problem` is the system's reason, such as "Permission denied", and is empty if there was none.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace project::host {

enum class Kind { Missing, File, Folder, Other };

struct Status {
  Kind kind = Kind::Missing;  // of what a link leads to
  bool is_link = false;
  std::string problem{};
};
Status status(const std::string& path);

struct Contents {
  std::string bytes;
  std::string problem{};
  bool is_too_large = false;
};
// `-` is standard input. It stops at more than `most` bytes.
Contents read(const std::string& path, size_t most);

struct Listing {
  std::vector<std::string> names;  // A slash ends a folder's, but not a link's.
  std::string problem{};
};
Listing list(const std::string& folder);

// Absolute and free of links, as far as the path exists. Empty if its links can't be followed.
std::string real_path(const std::string& path);

bool wants_colour();

// Ends the request, for wrong usage or a file that can't be used. The command throws UsageError. The module has no
// exceptions: JavaScript throws through it, and drops the instance.
[[noreturn]] void refuse(const std::string& message, const std::string& file = {});
// Ends the request for a fault of glvet's own.
[[noreturn]] void fail(const std::string& message);

}  // namespace project::host
