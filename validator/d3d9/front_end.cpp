#include "d3d9/front_end.h"

#include <algorithm>
#include <utility>

#include "d3d9/decoder.h"
#include "d3d9/disassembler.h"
#include "d3d9/machine.h"

namespace glvet::d3d9 {
namespace {

// Far more than any effect of a game, and little enough that no offset overflows.
constexpr size_t kMaxBytes = size_t{8} << 20;
constexpr uint64_t kStepsPerByte = 4;  // to decode it, judge it and list it
static_assert(kStepsPerByte * kMaxBytes < WorkBudget::kMaxSteps);
constexpr uint64_t kStepsPerInstruction = 32;  // a branch or a call looks at every register
constexpr uint64_t kStepsPerNode = 2;          // to make it and to check it

Extent whole(std::string_view bytes) { return {0, static_cast<uint32_t>(bytes.size())}; }

}  // namespace

bool FrontEnd::start(std::string_view bytes) {
  bytes_ = bytes;
  program_.code.clear();
  program_.extent = {};
  sources_.reset(*this);
  if (bytes.size() <= kMaxBytes) return shader_.tree.work.spend(kStepsPerByte * bytes.size());
  diagnostics_.report(Diag::BytecodeTooLarge, {}, {int64_t{kMaxBytes >> 20}, "MiB"});
  return false;
}

ByteQuoter::Quote FrontEnd::quote(uint32_t offset) const {
  const auto found = std::ranges::lower_bound(program_.code, offset, {}, &Instruction::offset);
  if (found != program_.code.end() && found->offset == offset) {
    return {instruction_text(program_.profile, *found), found->length};
  }
  if (bytes_.size() < size_t{offset} + kTokenBytes) return {};
  const bool is_version =
      offset == program_.extent.offset && program_.end_offset > offset && program_.extent.length > 0;
  return {is_version ? std::string(name_of(program_.profile)) : hex_token(token_at(bytes_, offset)), kTokenBytes};
}

StmtId FrontEnd::read(std::string_view bytes) {
  if (!start(bytes)) return {};
  if (!is_effect(bytes)) return read_shader(whole(bytes), nullptr);
  const std::optional<Effect> effect = read_effect(bytes, diagnostics_);
  if (!effect) return {};
  const std::optional<Extent> code = choose_shader(*effect, shader_.stage, shader_.environment->bytecode, diagnostics_);
  return code ? read_shader(*code, &*effect) : StmtId{};
}

StmtId FrontEnd::read_shader(Extent code, const Effect* effect) {
  if (!decode(bytes_, code, program_, diagnostics_)) return {};
  if (stage_of(program_.profile) != shader_.stage) {
    diagnostics_.report(Diag::BytecodeStage, SourceMap::at(code.offset),
                        {shader_.stage == Stage::Vertex ? "vertex" : "pixel"});
    return {};
  }
  Summary summary;
  if (!check_rules(program_, summary, diagnostics_)) return {};
  report_preshaders(program_, effect, diagnostics_);

  Syntax syntax(shader_.tree, sources_, diagnostics_, spellings_);
  Machine machine(syntax, program_, summary, shader_.environment->bytecode);
  std::optional<Translated> translated = translate_program(machine, diagnostics_);
  shader_.tree.work.spend(kStepsPerInstruction * program_.code.size() + kStepsPerNode * syntax.node_count());
  if (!translated) return {};
  registers_ = std::move(translated->registers);
  return translated->externals;
}

void FrontEnd::add_registers(ShaderInterface& interface) {
  interface.constants = std::move(program_.constants);
  interface.registers = std::move(registers_);
  interface.reads_unwritten_varyings = interface.stage == Stage::Fragment && program_.profile != Ps30;
}

// Damaged code is what a listing is most wanted for, so the decoder's error becomes a warning.
void FrontEnd::list_shader(Extent code, std::string& out) {
  Diagnostics faults(shader_.tree, sources_);
  const bool is_whole = decode(bytes_, code, program_, faults);
  append_listing(bytes_, program_, is_whole, out);
  if (!is_whole) diagnostics_.report(Diag::IncompleteListing, {}, {faults.take().front().message});
}

std::string FrontEnd::disassemble(std::string_view bytes) {
  std::string out;
  if (!start(bytes)) return out;
  if (!is_effect(bytes)) {
    // With no version there is nothing to show.
    if (decode_version(bytes, whole(bytes), diagnostics_)) list_shader(whole(bytes), out);
  } else if (const std::optional<Effect> effect = read_effect(bytes, diagnostics_)) {
    for (const NamedShader& shader : list_shaders(*effect)) {
      out.append(out.empty() ? "// " : "\n// ").append(shader.name).append("\n");
      list_shader(shader.code, out);
      if (refuse_long_listing(out, diagnostics_)) break;
    }
  }
  return out;
}

std::string FrontEnd::list_effect(std::string_view bytes) {
  const std::optional<Effect> effect = start(bytes) ? read_effect(bytes, diagnostics_) : std::nullopt;
  return effect ? describe_effect(bytes, *effect, program_, diagnostics_) : "";
}

}  // namespace glvet::d3d9
