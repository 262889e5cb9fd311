// translate, reflect, preprocess, disassemble and tree, up to the writing, which each command does in its own way.
#pragma once

#include "invocation.h"

namespace project {

struct Conversion {
  struct File {
    std::string path;
    std::string bytes;
  };

  Exit exit{};
  std::string diagnostics{};  // for standard error
  std::string printed{};      // for standard output
  std::vector<File> files{};  // in the order of -o; none unless every shader is valid
  bool is_binary = false;     // The code must not reach a terminal.
};

// Whether the invocation turns a folder into another, whose subfolders the caller must make.
bool converts_folder(const Invocation& invocation);
Conversion convert(glvet::Compiler& compiler, const Invocation& invocation);

}  // namespace project
