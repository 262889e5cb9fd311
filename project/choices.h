// What the command line and a project's glvet.json say about a file.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "json_options.h"
#include "settings.h"

namespace project {

struct Choices {
  Settings settings;
  std::optional<glvet::Stage> stage;          // --stage: whatever the file's name says
  std::optional<glvet::Stage> default_stage;  // glvet.json's: where the name says nothing
  std::vector<std::string> include_folders;
  std::vector<std::string> preludes;  // built-in names and files, the outermost first
  std::vector<std::string> excludes;
  std::vector<std::string> granted;  // what the user named, and so may be read wherever it lies
  bool is_library = false;
  bool warnings_are_errors = false;
  bool ignores_config = false;
  bool is_searched = false;  // A search found the file, so the user has not named it.
};

// "vert", "fs" and the like.
std::optional<glvet::Stage> stage_of_word(std::string_view word);
glvet::Stage parse_stage(const std::string& word);

// Lays an object with the keys of glvet.json over `choices`. Its paths start at `folder`.
void read_choices(const Field& object, const std::string& folder, Choices& choices);
// Lets a user's own choices reach what they name.
void grant_named_files(Choices& choices);

// Finds and remembers the nearest glvet.json above each file.
class Configs {
 public:
  // `given` must outlive this, and overrules any glvet.json.
  explicit Configs(const Choices& given) : given_(given) {}

  Choices choices_for(const std::string& name);
  // Whether a search of `top` leaves out this file or folder.
  bool excludes(const std::string& name, const std::string& top);

 private:
  struct Config;
  std::shared_ptr<const Config> config_in(const std::string& folder);

  const Choices& given_;
  std::map<std::string, std::shared_ptr<const Config>> by_folder_;
};

}  // namespace project
