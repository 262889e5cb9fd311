// A command line, once it is read. Each command has a parser of its own, which these tables drive.
#pragma once

#include <charconv>
#include <functional>
#include <span>

#include "choices.h"
#include "errors.h"

namespace project {

enum class Command { Check, Translate, Reflect, Preprocess, Disassemble, Tree, Batch };
enum class Format { Text, Json, Sarif, Github };

struct Invocation {
  Command command{};
  Choices choices;
  std::vector<std::string> files;
  std::vector<std::string> outputs;
  std::string pass = "validate";
  bool link = false;
  bool watch = false;
  Format format = Format::Text;
  bool finds_scripts = false;  // The caller can take shaders out of JavaScript and HTML.
};

struct CommandForm {
  Command command;
  const char* name;
  const char* help;
  const char* files_help;  // null if it takes none
};
std::span<const CommandForm> command_forms();

struct Flag {
  std::string names;   // with commas between its spellings
  std::string syntax;  // of its value; empty if it takes none
  std::string help;
  // It sees each value in the order of the command line. A flag with no value gets "true" or "false".
  std::function<void(const std::string&)> take;
};
// They write to `invocation`.
std::vector<Flag> flags_of(Command command, Invocation& invocation);

// What ends a command's help.
std::string help_footer(Command command);

// Refuses flags that don't go together, and a bad option, before any work.
void settle(Invocation& invocation);

template <typename Number>
Number parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size())
    host::refuse(in_quotes(text) + " is not a number that fits here");
  return number;
}

}  // namespace project
