// `#include`, as the tools that authors use resolve it: as text, before the preprocessor runs.
#pragma once

#include <optional>
#include <span>

#include "../reach.h"
#include "scanner.h"

namespace project {

// Finds the files that one shader names, and bounds the text that they add.
class Finder {
 public:
  Finder(Reach& reach, std::span<const std::string> include_folders);

  Reach& reach() { return reach_; }
  // The folders in which a directive in `from` looks for a name, in order.
  std::vector<std::string> folders_for(const std::string& name, const TextFile& from, bool looks_beside) const;

  struct Found {
    std::shared_ptr<const TextFile> file;
    Problem problem{};  // if there is no file
  };
  // The first of `paths` that is a file. `name` is what the directive says.
  Found first_of(std::span<const std::string> paths, const std::string& name);

  // Counts an inclusion. Once that is too much it gives false, now and ever after.
  bool charge(size_t bytes, size_t depth, const Place& directive);
  // `text`, or only the error if too much was charged.
  MappedText or_excess(MappedText text) const;

 private:
  Reach& reach_;
  std::vector<std::string> include_folders_;
  size_t bytes_ = 0;
  size_t inclusions_ = 0;
  MappedText excess_;
};

// The file that an include directive names, and whether it is in angle brackets.
struct IncludedName {
  std::string name;
  bool is_angled = false;
};
std::optional<IncludedName> included_name(const Token& directive);

// Replaces each include of a file with its text, and obeys `#pragma once`. It leaves `#include <name>` for three.js.
MappedText resolve_includes(const MappedText& text, Finder& finder);

// The text of the cycle that including `file` at `directive` would close; empty if there is none.
std::string cycle_through(const TextFile& file, const Place& directive);

}  // namespace project
