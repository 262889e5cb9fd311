// The files that a shader or a glvet.json may name. Both may be a stranger's, and a diagnostic prints what it reads.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "text/mapped_text.h"

namespace project {

// A file's bytes, or its text without a byte order mark.
host::Contents read_whole(const std::string& path);
host::Contents read_utf8(const std::string& path);
std::string unreadable(const std::string& path, const std::string& why);

// The real path of a file's folder, then its name, which may still be a link.
std::string located(const std::string& name);

class Reach {
 public:
  // For the file of that name. `granted` are the folders and files that the user named.
  Reach(const std::string& name, const std::vector<std::string>& granted);

  // Whether .git, glvet.json or package.json marks a project around the file.
  bool is_in_project() const { return !tops_.empty() && is_marked_; }
  // The project's folders, of which the innermost is first.
  const std::vector<std::string>& tops() const { return tops_; }
  // Why the file at a real path may not be read; empty if it may.
  std::string objection(const std::string& real) const;

  struct Opened {
    std::shared_ptr<const TextFile> file;  // null if there is none
    std::string problem{};                 // empty if it is only missing
    bool is_outside = false;
  };
  // `path` is absolute. The answer for a place out of reach does not tell whether a file is there.
  const Opened& open(const std::string& path);

 private:
  Opened open_anew(const std::string& path) const;

  std::string working_folder_ = host::real_path(".");
  bool has_absolute_names_;
  bool is_marked_ = false;
  std::vector<std::string> tops_;
  std::vector<std::string> others_;  // what was granted, and the node_modules above the file
  std::map<std::string, Opened> opened_;
};

}  // namespace project
