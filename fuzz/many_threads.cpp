// For ThreadSanitizer: a compiler on each thread, all sharing options and compiled shaders, as the API allows.
#include <latch>
#include <thread>
#include <vector>

#include "checked_calls.h"
#include "generator.h"
#include "options.h"

namespace glvet::fuzz {
namespace {

constexpr uint32_t kThreads = 8;
constexpr uint32_t kPrograms = 24;

Result compile(glvet_compiler& compiler, const Options& options, glvet_stage stage, std::string_view source) {
  return Result(glvet_compile(&compiler, options.get(), stage, source.data(), source.size()));
}

// Whichever thread is first with a stage of the compiler must be able to race, so the threads start before any use.
void race_on(uint32_t seed) {
  const std::vector<uint8_t> bytes = bytes_from_seed(seed);
  Choices choices(bytes);
  const GeneratedProgram program = generate_program(choices, Mode::Any);
  const Options options = choose_options(choices, program.spec);
  std::array<Result, kThreads> vertices;
  std::array<std::string, kThreads> outcomes;
  std::latch compiled(kThreads);
  const auto work = [&](uint32_t self) {
    glvet_compiler compiler{make_local_engine()};
    vertices[self] = compile(compiler, options, GLVET_VERTEX, program.vertex);
    const Result fragment = compile(compiler, options, GLVET_FRAGMENT, program.fragment);
    const Result refused = compile(compiler, options, GLVET_FRAGMENT, program.vertex);
    compiled.arrive_and_wait();
    const Result linked(glvet_link(&compiler, options.get(), vertices[0].get(), fragment.get()));
    read_everything(*vertices[0]);
    outcomes[self] = bytes_of(vertices[self]->reply) + bytes_of(refused->reply) + bytes_of(linked->reply);
  };
  std::vector<std::thread> threads;
  for (uint32_t self = 0; self < kThreads; ++self) threads.emplace_back(work, self);
  for (std::thread& thread : threads) thread.join();
  for (const std::string& outcome : outcomes) require(outcome == outcomes[0], "every thread gives the same bytes");
}

}  // namespace
}  // namespace glvet::fuzz

int main() {
  for (uint32_t seed = 0; seed < glvet::fuzz::kPrograms; ++seed) glvet::fuzz::race_on(seed);
}
