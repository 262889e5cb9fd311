#include <glvet/glvet.hpp>
#include <iostream>

int main() {
  glvet::Options options;
  options.set_target("glsl330");
  glvet::Compiler compiler;
  const auto vertex =
      compiler.compile(options, glvet::Stage::Vertex, "uniform vec4 p; void main() { gl_Position = p; }");
  const auto fragment = compiler.compile(options, glvet::Stage::Fragment, "void main() { gl_FragColor = vec4(1); }");
  const glvet::Program program = compiler.link(options, vertex, fragment);
  std::cout << vertex.log() << fragment.log() << program.log() << program.code(glvet::Stage::Vertex).value_or("");
  for (auto uniform : program.variables(glvet::List::Uniforms)) std::cout << uniform.mapped_name() << '\n';
  return program.ok() ? 0 : 1;
}
