#include <cstdio>
#include <glvet/glvet.hpp>

int main() {
  glvet::Options options;
  options.set_target("glsl330");
  const glvet::Shader shader = glvet::Compiler::sandboxed().compile(options, glvet::Stage::Vertex, "void main() {}");
  std::puts(shader.code().value_or(shader.log()).data());
  return shader.ok() ? 0 : 1;
}
