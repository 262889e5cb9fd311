// Prints the log of a sandboxed compile, and fails unless that is valid. With an argument, the main thread exits first.
#include <pthread.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <glvet/glvet.hpp>
#include <thread>

namespace {

int compile() {
  const glvet::Shader shader = glvet::Compiler::sandboxed().compile({}, glvet::Stage::Vertex, "void main() {}");
  std::fputs(shader.log().data(), stdout);
  return shader.ok() ? 0 : 1;
}

void compile_as_last_thread() {
  while (std::ifstream("/proc/self/maps").get() != EOF) usleep(1000);
  const int status = compile();
  std::fflush(stdout);
  std::_Exit(status);
}

}  // namespace

int main(int argc, char**) {
  if (chdir("/") != 0) return 2;  // The library was loaded by a relative path.
  if (argc == 1) return compile();
  std::thread(compile_as_last_thread).detach();
  pthread_exit(nullptr);
}
