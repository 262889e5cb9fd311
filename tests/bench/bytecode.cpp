#include "bytecode.h"

#include <mojoshader.h>

#include <cstdio>

#include "timing.h"

namespace bench {
namespace {

constexpr int kBytecodeRounds = 9;

// It parses and writes GLSL in one call. Making and freeing the result is timed, on both sides.
bool translate_with_mojoshader(const Sample& sample) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(sample.source.data());
  const MOJOSHADER_parseData* result =
      MOJOSHADER_parse(MOJOSHADER_PROFILE_GLSL120, nullptr, bytes, static_cast<unsigned>(sample.source.size()), nullptr,
                       0, nullptr, 0, nullptr, nullptr, nullptr);
  const bool is_accepted = result->error_count == 0;
  MOJOSHADER_freeParseData(result);
  return is_accepted;
}

}  // namespace

void compare_with_mojoshader(std::vector<Sample>& samples) {
  glvet::Compiler compiler;
  Contender glvet("glvet to glsl120", [&](const Sample& sample) {
    return compiler.compile(sample.options, sample.stage, sample.source).ok();
  });
  Contender mojoshader("MojoShader to glsl120", translate_with_mojoshader);
  for (Sample& sample : samples) sample.options.set_target("glsl120");
  for (int round = 0; round < kBytecodeRounds; ++round) {
    glvet.run_round(samples);
    mojoshader.run_round(samples);
  }
  print_speeds(samples, kBytecodeRounds, {&glvet, &mojoshader});
  std::printf("speedup over MojoShader: %.2f\n", mojoshader.total() / glvet.total());
}

}  // namespace bench
