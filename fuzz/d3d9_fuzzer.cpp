// An input is a Direct3D 9 shader or effect, and then a few bytes that choose the options.
#include <algorithm>
#include <random>
#include <vector>

#include "checked_calls.h"
#include "d3d9/bytecode_generator.h"
#include "d3d9/decoder.h"
#include "options.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace glvet::fuzz {
namespace {

constexpr size_t kOptionBytes = 24;

// vs_2_0: mov oPos, c0. ps_2_0: dcl t1, mov oC0, t1.
std::string partner(Stage stage) {
  std::string out;
  const auto put = [&](std::initializer_list<uint32_t> tokens) {
    for (const uint32_t token : tokens) put_token(out, token);
  };
  if (stage == Stage::Vertex) put({0xFFFE0200, 0x02000001, 0xC00F0000, 0xA0E40000, 0xFFFF});
  if (stage == Stage::Fragment)
    put({0xFFFF0200, 0x0200001F, 0x80000000, 0xB00F0001, 0x02000001, 0x800F0800, 0xB0E40001, 0xFFFF});
  return out;
}

Options choose_bytecode_options(Choices& choose) {
  BytecodeOptions port;
  for (bool* option :
       {&port.depth_from_zero, &port.half_pixel_offset, &port.flip_y, &port.named_constants, &port.compact_constants}) {
    *option = choose.one_in(3);
  }
  for (const char* sampler : {"ps_s1", "ps_s3"})
    port.sampler_types.emplace_back(sampler, static_cast<SamplerKeyword>(choose.below(3)));
  port.pass = choose.one_of({"", "", "", "P", "T", "0/1", "T/P"});
  port.vertex_index = port.fragment_index = choose.one_of<int32_t>({0, 0, 1, -1});
  Options options = choose_options(choose, Spec::D3d9);
  options->compile.environment.spec = Spec::D3d9;
  options->compile.environment.bytecode = port;
  return options;
}

// What Direct3D's rules accept must make a tree that the checker accepts, unless the device is too small for it.
void require_sound_tree(const glvet_options& options, Stage stage, std::string_view bytes) {
  static Validator validator;
  if (validator.validate(bytes, stage, options.compile.environment)) return;
  const std::vector<Diagnostic> found = validator.diagnostics().take();
  for (const Diagnostic& diagnostic : found) {
    const bool is_own = diagnostic.kind >= Diag::BytecodeVersion && diagnostic.kind <= Diag::PreshaderNotRun;
    require(is_own || diagnostic.kind == Diag::LocationOutOfRange ||
                diagnostic_severity(diagnostic.kind) != Severity::Error,
            "the checker accepts the front end's tree", info_log(found));
  }
}

void test(std::span<const uint8_t> input) {
  const size_t size = input.size() - std::min(input.size(), kOptionBytes);
  // A copy of its own, so that ASan sees a read past its end.
  const std::vector<char> copy(input.begin(), input.begin() + static_cast<ptrdiff_t>(size));
  const std::string_view bytes(copy.data(), size);
  Choices choices(input.subspan(size));
  const Options options = choose_bytecode_options(choices);

  checked_preprocess(*options, Stage::Vertex, bytes);
  for (const Stage stage : {Stage::Vertex, Stage::Fragment}) require_sound_tree(*options, stage, bytes);
  const char kind = size > 2 ? bytes[2] : '\0';
  const bool is_shader = size > 3 && bytes[3] == '\xFF';
  checked_program(*options, is_shader && kind == '\xFF' ? partner(Stage::Vertex) : bytes,
                  is_shader && kind == '\xFE' ? partner(Stage::Fragment) : bytes);
  options->compile.lists_effect = true;
  checked_preprocess(*options, Stage::Vertex, bytes);
}

// Inserts, replaces, repeats or removes one instruction of as much as decodes.
void change_instruction(Choices& choose, std::string& bytes) {
  Tree tree(kKnownNames);
  SourceMap sources;
  sources.reset(bytes);
  Diagnostics unused(tree, sources);
  d3d9::Program program;
  d3d9::decode(bytes, {0, static_cast<uint32_t>(bytes.size())}, program, unused);
  if (program.code.empty()) return;
  const d3d9::Instruction place = choose.among(program.code);
  const d3d9::Instruction other = choose.among(program.code);
  const std::string added = choose.one_in(4)   ? ""
                            : choose.one_in(3) ? bytes.substr(other.offset, other.length)
                                               : generate_instruction(choose, program.profile);
  bytes.replace(place.offset, added.empty() || choose.one_in(2) ? place.length : 0, added);
}

// Changes one field of a token: a register, a modifier, a count or an offset.
void change_field(Choices& choose, std::string& bytes) {
  if (bytes.size() < d3d9::kTokenBytes) return;
  const uint32_t offset = choose.below(static_cast<uint32_t>(bytes.size() / d3d9::kTokenBytes)) * d3d9::kTokenBytes;
  const uint32_t shift = choose.one_of<uint32_t>({0, 0, 2, 11, 13, 16, 20, 24, 28});
  std::string token;
  put_token(token, d3d9::token_at(bytes, offset) ^ (1 + choose.below(15)) << shift);
  bytes.replace(offset, token.size(), token);
}

size_t mutate(uint8_t* data, size_t size, size_t max_size, uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<uint8_t> noise(8192);
  for (uint8_t& byte : noise) byte = static_cast<uint8_t>(random());
  Choices choose(noise);
  const uint32_t how = size < kOptionBytes ? choose.below(3) : choose.below(16);
  if (how >= 12) return LLVMFuzzerMutate(data, size, max_size);

  std::string bytes(data, data + size - std::min(size, kOptionBytes));
  std::string options(data + bytes.size(), data + size);
  if (how <= 3) options.assign(noise.end() - kOptionBytes, noise.end());
  if (how <= 2) bytes = how == 2 ? generate_effect(choose) : generate_shader(choose, static_cast<Stage>(how));
  if (how >= 4 && how < 8) change_instruction(choose, bytes);
  if (how >= 8) change_field(choose, bytes);
  bytes = (bytes + options).substr(0, max_size);
  std::ranges::copy(bytes, data);
  return bytes.size();
}

}  // namespace
}  // namespace glvet::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  glvet::fuzz::test({data, size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned int seed) {
  return glvet::fuzz::mutate(data, size, max_size, seed);
}
