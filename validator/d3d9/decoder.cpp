#include "d3d9/decoder.h"

#include <algorithm>

#include "d3d9/constant_table.h"

namespace glvet::d3d9 {
namespace {

constexpr uint32_t kEndToken = 0x0000FFFF;
constexpr uint32_t kOperandBit = 1U << 31;
constexpr uint32_t kCoissueBit = 1U << 30;
constexpr uint32_t kPredicatedBit = 1U << 28;
constexpr uint32_t kRelativeBit = 1U << 13;

constexpr uint8_t field(uint32_t token, uint32_t first_bit, uint32_t bits) {
  return static_cast<uint8_t>(token >> first_bit & ((1U << bits) - 1));
}

// The opcode's form in this profile, or else in any; kForms.size() if it has none.
size_t find_form(uint32_t code, Profile profile) {
  static_assert(std::ranges::is_sorted(kForms, {}, &Form::code));
  const auto first = std::ranges::lower_bound(kForms, code, {}, &Form::code);
  if (first == kForms.end() || first->code != code) return kForms.size();
  auto form = first;
  while (form != kForms.end() && form->code == code && !form->profiles.has(profile)) ++form;
  return static_cast<size_t>((form != kForms.end() && form->code == code ? form : first) - kForms.begin());
}

class Decoder {
 public:
  Decoder(std::string_view bytes, Program& program, Diagnostics& diagnostics)
      : bytes_(bytes), program_(program), diagnostics_(diagnostics), at_(program.extent.offset) {}

  bool run() {
    if (!read_version()) return false;
    for (;;) {
      program_.end_offset = at_;
      if (!has_tokens(1)) return fail(Diag::BytecodeTruncated, {"without an end token"});
      const uint32_t token = take();
      if (token == kEndToken) return true;
      if (!(is_comment(token) ? read_comment(token) : read_instruction(token))) return false;
    }
  }

 private:
  bool has_tokens(uint32_t count) const { return (program_.extent.end() - at_) / kTokenBytes >= count; }

  uint32_t take() {
    at_ += kTokenBytes;
    return token_at(bytes_, at_ - kTokenBytes);
  }

  bool fail(Diag kind, DiagArgs args = {}) {
    diagnostics_.report(kind, SourceMap::at(program_.end_offset), args);
    return false;
  }

  bool read_version() {
    const std::optional<Profile> profile = decode_version(bytes_, program_.extent, diagnostics_);
    program_.profile = profile.value_or(Profile{});
    at_ += kTokenBytes;
    return profile.has_value();
  }

  bool read_comment(uint32_t token) {
    if (!has_tokens(comment_tokens(token))) return fail(Diag::BytecodeTruncated, {"inside a comment"});
    const Extent comment{at_, comment_tokens(token) * kTokenBytes};
    at_ = comment.end();
    if (has_tag(bytes_, comment, "CTAB") && !program_.has_table) {
      program_.has_table = true;
      return read_constant_table(bytes_, after_tag(comment), program_.constants, diagnostics_);
    }
    if (has_tag(bytes_, comment, "PRES") && !program_.preshader) {
      return read_preshader(bytes_, after_tag(comment), program_.preshader.emplace(), diagnostics_);
    }
    return true;
  }

  bool read_instruction(uint32_t token) {
    const size_t form = find_form(token & 0xFFFF, program_.profile);
    if (form == kForms.size() || (token & kOperandBit) != 0) return fail(Diag::UnknownOpcode);
    if (program_.code.size() == kMaxInstructions) {
      return fail(Diag::BytecodeTooLarge, {int64_t{kMaxInstructions}, "instructions"});
    }
    Instruction& instruction = program_.code.emplace_back();
    instruction.offset = program_.end_offset;
    instruction.opcode = static_cast<Opcode>(form);
    instruction.control = field(token, 16, 8);
    instruction.is_coissued = (token & kCoissueBit) != 0;
    const bool is_whole = read_operands(instruction, (token & kPredicatedBit) != 0);
    instruction.length = at_ - instruction.offset;

    if (!instruction.form().profiles.has(program_.profile)) {
      return fail(Diag::OpcodeNotInProfile, {name_of(program_.profile)});
    }
    if (!is_whole && has_tokens(1)) return fail(Diag::MissingOperand);
    if (!is_whole) return fail(Diag::BytecodeTruncated, {"inside this instruction"});
    const int64_t claimed = field(token, 24, 4);
    const int64_t actual = instruction.length / kTokenBytes - 1;
    return !kModel2Up.has(program_.profile) || claimed == actual || fail(Diag::InstructionLength, {claimed, actual});
  }

  bool read_operands(Instruction& instruction, bool is_predicated) {
    uint32_t data_count = 0;
    const std::string_view roles = instruction.form().roles;
    // The predicate follows the destination, though the documentation puts it last.
    const bool has_destination = !roles.empty() && is_destination(Role{roles[0]});
    if (is_predicated && !has_destination && !read_operand(Role::Predicate, instruction.predicate)) return false;
    for (const char letter : roles) {
      if (Role{letter} == Role::Data) {
        if (!has_tokens(1)) return false;
        instruction.data[data_count++] = take();
        continue;
      }
      if (!read_operand(Role{letter}, instruction.operands[instruction.operand_count])) return false;
      const bool is_predicate_next = ++instruction.operand_count == 1 && is_predicated && has_destination;
      if (is_predicate_next && !read_operand(Role::Predicate, instruction.predicate)) return false;
    }
    return true;
  }

  bool at_operand() const { return has_tokens(1) && (token_at(bytes_, at_) & kOperandBit) != 0; }

  Bank bank_of(uint32_t token) const {
    const auto bank = static_cast<Bank>(field(token, 28, 3) | field(token, 11, 2) << 3);
    return bank == Bank::Address && !kVs.has(program_.profile) ? Bank::Texture : bank;
  }

  static uint16_t number_of(uint32_t token) { return static_cast<uint16_t>(token & 0x7FF); }

  bool read_operand(Role role, Operand& operand) {
    if (!at_operand()) return false;
    const uint32_t token = take();
    operand.bank = bank_of(token);
    operand.number = number_of(token);
    if (is_destination(role)) {
      operand.mask = field(token, 16, 4);
      operand.flags = field(token, 20, 4);
      operand.shift = static_cast<int8_t>((field(token, 24, 4) ^ 8) - 8);
    } else {
      operand.swizzle = field(token, 16, 8);
      operand.modifier = Modifier{field(token, 24, 4)};
    }
    if ((token & kRelativeBit) == 0) return true;
    // Model 1 has no token for the index, which can only be a0.x.
    operand.index_bank = Bank::Address;
    if (!kModel2Up.has(program_.profile)) return true;
    if (!at_operand()) return false;
    const uint32_t index = take();
    operand.index_bank = bank_of(index);
    operand.index_number = number_of(index);
    operand.index_lane = field(index, 16, 2);
    return true;
  }

  std::string_view bytes_;
  Program& program_;
  Diagnostics& diagnostics_;
  uint32_t at_;
};

}  // namespace

std::optional<Profile> decode_version(std::string_view bytes, Extent extent, Diagnostics& diagnostics) {
  if (extent.length < kTokenBytes) {
    diagnostics.report(Diag::BytecodeTruncated, SourceMap::at(extent.offset), {"before its version token"});
    return std::nullopt;
  }
  const auto found = std::ranges::find(kProfiles, token_at(bytes, extent.offset), &ProfileInfo::token);
  if (found != kProfiles.end()) return static_cast<Profile>(found - kProfiles.begin());
  diagnostics.report(Diag::BytecodeVersion, SourceMap::at(extent.offset));
  return std::nullopt;
}

bool decode(std::string_view bytes, Extent extent, Program& program, Diagnostics& diagnostics) {
  program.extent = extent;
  program.end_offset = extent.offset;
  program.code.clear();
  program.has_table = false;
  program.constants.clear();
  program.preshader.reset();
  return Decoder(bytes, program, diagnostics).run();
}

}  // namespace glvet::d3d9
