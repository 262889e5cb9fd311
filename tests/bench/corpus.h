#pragma once

#include <glvet/glvet.hpp>
#include <string>
#include <vector>

namespace bench {

// One stage of a corpus case, with the case's spec, extensions and limits.
struct Sample {
  glvet::Stage stage;
  std::string source;
  glvet::Options options;
  bool is_bytecode;
  bool is_desktop;
};

// Reads JSON lines, gzipped or plain. Of Direct3D 9 cases it takes the lone real shaders. Throws if there is no shader
// to read.
std::vector<Sample> load_corpus(const std::string& path);

}  // namespace bench
