// Prints the log of a sandboxed compile, and fails unless that is valid.
#include <unistd.h>

#include <cstdio>
#include <glvet/glvet.hpp>

int main() {
  if (chdir("/") != 0) return 2;  // The library was loaded by a relative path.
  const glvet::Shader shader = glvet::Compiler::sandboxed().compile({}, glvet::Stage::Vertex, "void main() {}");
  std::fputs(shader.log().data(), stdout);
  return shader.ok() ? 0 : 1;
}
