// Diagnostics at the places where the author wrote their text.
#pragma once

#include <glvet/glvet.hpp>
#include <memory>
#include <string>
#include <vector>

#include "text/mapped_text.h"

namespace project {

struct Job;

// Lines and columns are counted as the library counts them. Line 0 is none: bytecode has only offsets.
struct Message {
  bool has_place() const { return line != 0 || offset != 0 || length != 0; }

  glvet::Severity severity{};
  std::string name;
  std::string text;
  glvet::Stage stage{};
  std::shared_ptr<const TextFile> file{};  // null: the text that was compiled for the stage
  size_t offset = 0;
  size_t length = 0;
  size_t line = 0;
  size_t column = 0;
  size_t end_line = 0;
  size_t end_column = 0;
  std::string replacement{};  // a fix: what to write in place of the range
};

// An error or a warning is followed by its notes, and then by one for each include that leads to it.
std::vector<Message> messages_of(const glvet::Result& result, const Job& job);
// The same for one stage's result, with the problems of its includes.
std::vector<Message> messages_of_stage(const glvet::Result& result, const Job& job, glvet::Stage stage);
// An error of the tools' own, with its includes. The range is in the stage's compiled text.
std::vector<Message> error_at(std::string name, std::string text, const Job& job, glvet::Stage stage, size_t offset,
                              size_t length);

// The name and the text of the file that a message's place is in.
const std::string& file_name_of(const Message& message, const Job& job);
const std::string& file_text_of(const Message& message, const Job& job);

}  // namespace project
