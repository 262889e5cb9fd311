// Times glvet validating and translating a corpus, beside glslang only parsing it.
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <thread>

#include "bytecode.h"
#include "corpus.h"
#include "paths.h"
#include "timing.h"

namespace bench {
namespace {

constexpr int kRounds = 5;
constexpr int kCommandRounds = 30;

void set_target(std::vector<Sample>& samples, std::string_view target) {
  for (Sample& sample : samples) sample.options.set_target(target);
}

// Making and freeing the result is timed, on both sides.
bool translate(glvet::Compiler& compiler, const Sample& sample) {
  return compiler.compile(sample.options, sample.stage, sample.source).ok();
}

// glslang builds its tables of built-ins in the first round, so its best times leave that out.
bool parse_with_glslang(const Sample& sample) {
  glslang::TShader shader(sample.stage == glvet::Stage::Vertex ? EShLangVertex : EShLangFragment);
  const char* text = sample.source.data();
  const auto length = static_cast<int>(sample.source.size());
  shader.setStringsWithLengths(&text, &length, 1);
  return shader.parse(GetDefaultResources(), sample.is_desktop ? 110 : 100, sample.is_desktop ? ENoProfile : EEsProfile,
                      false, false, EShMsgDefault);
}

// glslang writes SPIR-V only from ES 3.10 on, so it is told that version, and to place loose uniforms and number the
// rest.
bool translate_with_glslang(const Sample& sample) {
  const EShLanguage stage = sample.stage == glvet::Stage::Vertex ? EShLangVertex : EShLangFragment;
  const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
  glslang::TShader shader(stage);
  const char* text = sample.source.data();
  const auto length = static_cast<int>(sample.source.size());
  shader.setStringsWithLengths(&text, &length, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, stage, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setEnvInputVulkanRulesRelaxed();
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
  if (!shader.parse(GetDefaultResources(), 310, EEsProfile, true, false, rules)) return false;
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(rules) || !program.mapIO()) return false;
  std::vector<uint32_t> words;
  glslang::GlslangToSpv(*program.getIntermediate(stage), words);
  return !words.empty();
}

// Some invalid shaders crash glslang. A child tries them in turn, and sends a byte for each that it outlives.
void drop_what_crashes_glslang(std::vector<Sample>& samples) {
  const size_t count = samples.size();
  for (size_t next = 0; next < samples.size();) {
    int ends[2];
    if (pipe(ends) != 0) throw std::runtime_error("cannot make a pipe");
    const pid_t child = fork();
    if (child < 0) throw std::runtime_error("cannot fork");
    if (child == 0) {
      for (const Sample& sample : std::span(samples).subspan(next)) {
        parse_with_glslang(sample);
        translate_with_glslang(sample);
        if (write(ends[1], "", 1) != 1) break;
      }
      _exit(0);
    }
    close(ends[1]);
    for (char byte; read(ends[0], &byte, 1) == 1;) ++next;
    close(ends[0]);
    waitpid(child, nullptr, 0);
    if (next < samples.size()) samples.erase(samples.begin() + static_cast<std::ptrdiff_t>(next));
  }
  if (samples.size() < count) std::printf("left out, as they crash glslang: %zu shaders\n", count - samples.size());
}

// Kept out of line for callgrind's --toggle-collect.
[[gnu::noinline]] size_t translate_all(const std::vector<Sample>& samples, glvet::Compiler compiler = {}) {
  return std::ranges::count_if(samples, [&](const Sample& sample) { return translate(compiler, sample); });
}

void print_whole_command() {
  const std::vector<double> times =
      best_wall_times(kCommandRounds, {[] { run_program({kCommand, "translate", kSmallShader, "--to", "essl"}); },
                                       [] { run_program({kGlslangValidator, kSmallShader}); }});
  std::printf("whole command against glslangValidator: %.1f times faster (%.2f ms, %.2f ms)\n", times[1] / times[0],
              times[0] * 1e3, times[1] * 1e3);
}

// By the wall clock on both sides, which counts the worker's time and the wait for each process to wake.
void print_sandbox_cost(const std::vector<Sample>& samples) {
  glvet::Compiler local;
  glvet::Compiler sandboxed = glvet::Compiler::sandboxed();
  Contender outside("", [&](const Sample& sample) { return translate(local, sample); }, CLOCK_MONOTONIC);
  Contender inside("", [&](const Sample& sample) { return translate(sandboxed, sample); }, CLOCK_MONOTONIC);
  for (int round = 0; round < kRounds; ++round) {
    outside.run_round(samples);
    inside.run_round(samples);
  }
  if (inside.accepted() != outside.accepted()) throw std::runtime_error("the sandbox failed");
  std::printf("sandbox against in-process: %.0f%% more wall time (%.1f us for each shader)\n",
              (inside.total() / outside.total() - 1) * 100,
              (inside.total() - outside.total()) / static_cast<double>(samples.size()) * 1e6);
}

void print_two_threads(const std::vector<Sample>& samples, bool sandboxed) {
  const auto alone = [&] { translate_all(samples, sandboxed ? glvet::Compiler::sandboxed() : glvet::Compiler()); };
  const auto together = [&] {
    const std::jthread first(alone);
    const std::jthread second(alone);
  };
  const std::vector<double> times = best_wall_times(2 * kRounds, {alone, together});
  std::printf("two threads against one%s: %.2f times\n", sandboxed ? ", sandboxed" : "", 2 * times[0] / times[1]);
}

void print_sizes(const std::vector<Sample>& samples) {
  const Sample& largest = *std::ranges::max_element(samples, {}, [](const Sample& one) { return one.source.size(); });
  const size_t pool = glvet::Compiler().compile(largest.options, largest.stage, largest.source).pool_bytes();
  std::printf("pool memory for the largest shader: %.1f times its source (%zu bytes, %zu bytes)\n",
              static_cast<double>(pool) / static_cast<double>(largest.source.size()), pool, largest.source.size());
  std::printf("stripped shared library: %.0f KB\n",
              static_cast<double>(std::filesystem::file_size(kStrippedLibrary)) / 1e3);
}

void print_spirv_against_glslang(std::vector<Sample>& all) {
  set_target(all, "spirv");
  glvet::Compiler compiler;
  const auto with_glvet = [&compiler](const Sample& sample) { return translate(compiler, sample); };
  const auto both_take = [&](const Sample& sample) { return with_glvet(sample) && translate_with_glslang(sample); };
  const std::span samples(all.begin(), std::partition(all.begin(), all.end(), both_take));
  if (samples.empty()) return;
  Contender ours("", with_glvet);
  Contender theirs("", translate_with_glslang);
  for (int round = 0; round < kRounds; ++round) {
    ours.run_round(samples);
    theirs.run_round(samples);
  }
  std::printf("spirv against glslang's route to SPIR-V: %.1f times (on the %zu shaders that both take)\n",
              theirs.total() / ours.total(), samples.size());
}

void compare(std::vector<Sample>& samples) {
  glslang::InitializeProcess();
  drop_what_crashes_glslang(samples);
  glvet::Compiler compiler;
  const auto with_glvet = [&compiler](const Sample& sample) { return translate(compiler, sample); };
  Contender essl("glvet to essl", with_glvet);
  Contender hlsl("glvet to hlsl", with_glvet);
  Contender spirv("glvet to spirv", with_glvet);
  Contender wgsl("glvet to wgsl", with_glvet);
  Contender glslang("glslang, parsing only", parse_with_glslang);
  for (int round = 0; round < kRounds; ++round) {
    set_target(samples, "hlsl");
    hlsl.run_round(samples);
    set_target(samples, "spirv");
    spirv.run_round(samples);
    set_target(samples, "wgsl");
    wgsl.run_round(samples);
    set_target(samples, "essl");
    essl.run_round(samples);
    glslang.run_round(samples);
  }

  print_speeds(samples, kRounds, {&essl, &hlsl, &spirv, &wgsl, &glslang});
  std::printf("spirv against essl: %.0f%%\n", 100 * essl.total() / spirv.total());
  print_spirv_against_glslang(samples);
  set_target(samples, "essl");
  glslang::FinalizeProcess();
  std::printf("wgsl against essl: %.0f%%\n", 100 * essl.total() / wgsl.total());
  std::printf("hlsl against glslang: %.1f times\n", glslang.total() / hlsl.total());
  std::printf("99th percentile against glslang's: %.1f times lower\n", glslang.percentile(99) / essl.percentile(99));
  print_whole_command();
  print_sandbox_cost(samples);
  for (const bool sandboxed : {false, true}) print_two_threads(samples, sandboxed);
  print_sizes(samples);
  std::printf("speedup over glslang: %.2f\n", glslang.total() / essl.total());
}

void run_once(std::vector<Sample>& samples, std::string_view target) {
  if (!glvet::Options().set_target(target)) throw std::runtime_error("there is no such target");
  set_target(samples, target);
  std::printf("accepted %zu of %zu shaders\n", translate_all(samples), samples.size());
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  const bool once = argc > 2 && std::string_view(argv[1]) == "--once";
  if (once ? argc > 4 : argc != 2) throw std::runtime_error("usage: glvet-bench FILE, or --once FILE [TARGET]");
  std::vector<bench::Sample> samples = bench::load_corpus(argv[once ? 2 : 1]);
  if (once) {
    bench::run_once(samples, argc == 4 ? argv[3] : "essl");
  } else {
    samples.front().is_bytecode ? bench::compare_with_mojoshader(samples) : bench::compare(samples);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "glvet-bench: %s\n", error.what());
  return 2;
}
