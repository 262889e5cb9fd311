// Finding shaders by their names.
#pragma once

#include "invocation.h"

namespace project {

// sky.frag, sky.frag.glsl, sky_fs.glsl or fragment.glsl
std::optional<glvet::Stage> stage_of_name(const std::string& path);
// JavaScript, TypeScript or HTML.
bool is_named_as_script(const std::string& path);

struct FoundEntry {
  std::vector<std::string> paths;  // a shader, a pair or a script
  std::string top{};               // the folder whose search found it
  std::string problem{};           // why it can't be checked, if the search could tell
  bool is_script = false;
};
struct FoundShaders {
  std::vector<FoundEntry> entries;
  size_t unknown_stage = 0;  // .glsl files left out
};
// Replaces each folder with the shaders below it, in the order of their paths. What can't be searched is an entry too.
FoundShaders find_shaders(const Invocation& invocation);
// The shaders of the other stage that lie beside `path` and share its name.
std::vector<std::string> partners_of(const std::string& path);

}  // namespace project
