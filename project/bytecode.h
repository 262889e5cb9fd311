// What the command needs for Direct3D 9 input. It reads a file's first token, and leaves the rest to the sandbox.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "job.h"

namespace project {

// .vso, .pso or .fxb
bool has_bytecode_ending(std::string_view lower_case_ending);
// By the version token; nothing for an effect or for what is no shader.
std::optional<glvet::Stage> stage_of_bytecode(std::string_view bytes);
bool is_effect(const Source& source);

// Makes a job whose one source is an effect into one that lists it, or into one for each stage that its pass sets.
// `may_list` is for the subcommands that need no code; they list it unless the settings choose a pass.
void expand_effect(glvet::Compiler& compiler, const Settings& settings, bool may_list, Job& job);

}  // namespace project
