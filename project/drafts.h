// Shaders as their authors wrote them.
#pragma once

#include "job.h"
#include "search.h"
#include "text/mapped_text.h"

namespace project {

struct Draft {
  std::string name;
  glvet::Stage stage{};
  Choices choices;
  MappedText text;
  bool is_bytecode = false;
  // The preludes that a script's engine may have, of which "" is none. They apply if `choices` has no prelude.
  std::vector<std::string> guessed_preludes{};
};

// The choices for a file that a search of `top` found, or that the user named if that is empty.
Choices choices_for_entry(Configs& configs, const std::string& path, const std::string& top);
// Refuses a link that leads out of its project. `-` is standard input.
std::shared_ptr<const TextFile> read_entry(const std::string& path, const Choices& choices, bool is_binary = false);

// One shader or a pair, in the order given. Without --stage, the names' endings decide, and where a pair's names say
// nothing the vertex shader is first. Bytecode's version token tells its stage.
std::vector<Draft> read_drafts(const FoundEntry& entry, const Choices& given);

}  // namespace project
