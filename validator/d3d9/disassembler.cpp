#include "d3d9/disassembler.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <span>

namespace glvet::d3d9 {
namespace {

constexpr std::string_view kLaneLetters = "xyzw";

// A malformed token can hold any number.
std::string spelled(std::span<const std::string_view> names, uint32_t number, std::string_view otherwise) {
  return number < names.size() && !names[number].empty() ? std::string(names[number])
                                                         : std::string(otherwise) + std::to_string(number);
}

std::string indexed_register(Profile profile, const Operand& operand) {
  std::string text = register_name(profile, operand.bank, operand.number);
  if (!operand.is_indexed()) return text;
  text += '[' + register_name(profile, operand.index_bank, operand.index_number);
  if (operand.index_bank != Bank::Counter) text += {'.', kLaneLetters[operand.index_lane]};
  return text + ']';
}

std::string destination_text(Profile profile, const Operand& operand) {
  std::string text = indexed_register(profile, operand);
  if (operand.mask != kFullMask) text += '.';
  for (uint32_t lane = 0; lane < 4 && operand.mask != kFullMask; ++lane) {
    if ((operand.mask >> lane & 1) != 0) text += kLaneLetters[lane];
  }
  return text;
}

std::string source_text(Profile profile, const Operand& operand) {
  static constexpr std::array<std::array<std::string_view, 2>, 16> kAround = {{
      // clang-format off
      {"", ""}, {"-", ""}, {"", "_bias"}, {"-", "_bias"}, {"", "_bx2"}, {"-", "_bx2"}, {"1 - ", ""}, {"", "_x2"},
      {"-", "_x2"}, {"", "_dz"}, {"", "_dw"}, {"", "_abs"}, {"-", "_abs"}, {"!", ""}, {"", "_14"}, {"", "_15"},
      // clang-format on
  }};
  const auto [before, after] = kAround[static_cast<size_t>(operand.modifier)];
  std::string text = std::string(before) + indexed_register(profile, operand) + std::string(after);
  if (operand.swizzle == kIdentitySwizzle) return text;
  // The assembler repeats a swizzle's last letter.
  uint32_t count = 4;
  while (count > 1 && operand.lane(count - 1) == operand.lane(count - 2)) --count;
  text += '.';
  for (uint32_t position = 0; position < count; ++position) text += kLaneLetters[operand.lane(position)];
  return text;
}

std::string declaration_suffix(Profile profile, const Instruction& instruction) {
  static constexpr std::array<std::string_view, 5> kTextureTypes = {"", "", "2d", "cube", "volume"};
  const Bank bank = instruction.operands[0].bank;
  if (bank == Bank::Sampler) return '_' + spelled(kTextureTypes, instruction.texture_type(), "type");
  if (bank == Bank::Pixel || (!kVs.has(profile) && profile != Ps30)) return {};
  std::string usage = '_' + spelled(kUsageNames, static_cast<uint32_t>(instruction.usage()), "usage");
  for (char& c : usage) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return instruction.usage_index() == 0 ? usage : usage + std::to_string(instruction.usage_index());
}

std::string full_mnemonic(Profile profile, const Instruction& instruction) {
  static constexpr std::array<std::string_view, 7> kComparisons = {"", "gt", "eq", "ge", "lt", "ne", "le"};
  std::string text(instruction.form().mnemonic);
  if (instruction.compares()) text += '_' + spelled(kComparisons, instruction.control, "comparison");
  if (instruction.opcode == Opcode::TexLd && instruction.control == kProjected) text += 'p';
  if (instruction.opcode == Opcode::TexLd && instruction.control == kBiased) text += 'b';
  if (instruction.opcode == Opcode::Dcl) text += declaration_suffix(profile, instruction);
  const Operand& first = instruction.operands[0];
  if (first.shift != 0) text += (first.shift > 0 ? "_x" : "_d") + std::to_string(1 << std::abs(first.shift));
  if ((first.flags & kSaturate) != 0) text += "_sat";
  if ((first.flags & kPartialPrecision) != 0) text += "_pp";
  if ((first.flags & kCentroid) != 0) text += "_centroid";
  return text;
}

void append_line(uint32_t offset, size_t depth, std::string_view text, std::string& out) {
  constexpr size_t kOffsetWidth = 6;
  constexpr size_t kMaxDepth = 16;
  const std::string number = std::to_string(offset);
  out.append(kOffsetWidth - std::min(number.size(), kOffsetWidth), ' ').append(number);
  out.append(2 + 2 * std::min(depth, kMaxDepth), ' ').append(text).append("\n");
}

void append_comments(const Program& program, std::string& out) {
  for (const RegisterRange& constant : program.constants) {
    const char letter = std::string_view("bics")[static_cast<size_t>(constant.set)];
    out.append("        // ").append(1, letter).append(std::to_string(constant.first));
    if (constant.count > 1)
      out.append("-").append(1, letter).append(std::to_string(constant.first + constant.count - 1));
    out.append(": ").append(constant.name).append("\n");
  }
  if (!program.preshader) return;
  out += "        // a preshader reads:";
  for (const std::string& input : program.preshader->inputs) out.append(" ").append(input);
  out += '\n';
}

void append_tokens(std::string_view bytes, uint32_t offset, uint32_t end, std::string& out) {
  constexpr uint32_t kMaxTokens = 8;
  std::string text = "// not decoded:";
  for (uint32_t at = offset; at + kTokenBytes <= end && at < offset + kMaxTokens * kTokenBytes; at += kTokenBytes) {
    text += ' ' + hex_token(token_at(bytes, at));
  }
  append_line(offset, 0, text, out);
}

}  // namespace

std::string register_name(Profile profile, Bank bank, uint32_t number) {
  static constexpr std::array<std::string_view, 3> kRaster = {"oPos", "oFog", "oPts"};
  static constexpr std::array<std::string_view, 2> kPixel = {"vPos", "vFace"};
  static constexpr std::array<std::string_view, 20> kPrefixes = {
      "r", "v", "c", "a", "", "oD", "oT", "i", "oC", "oDepth", "s", "", "", "", "b", "aL", "", "", "l", "p"};
  if (bank == Bank::Raster) return spelled(kRaster, number, "oRaster");
  if (bank == Bank::Pixel) return spelled(kPixel, number, "vMisc");
  if (bank == Bank::Texture) return 't' + std::to_string(number);
  if (bank == Bank::Output && profile == Vs30) return 'o' + std::to_string(number);
  const std::string prefix = spelled(kPrefixes, static_cast<uint32_t>(bank), "type");
  if ((bank == Bank::Depth || bank == Bank::Counter) && number == 0) return prefix;
  return prefix + (prefix.starts_with("type") ? "_" : "") + std::to_string(number);
}

std::string hex_token(uint32_t token) {
  std::array<char, 8> digits{};
  const std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), token, 16).ptr);
  return std::string(digits.size() - text.size(), '0') + text;
}

std::string float_text(uint32_t bits) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), std::bit_cast<float>(bits)).ptr};
}

std::string instruction_text(Profile profile, const Instruction& instruction) {
  std::string text = instruction.is_coissued ? "+" : "";
  if (instruction.is_predicated()) text += '(' + source_text(profile, instruction.predicate) + ") ";
  text += full_mnemonic(profile, instruction);
  for (uint32_t at = 0; at < instruction.operand_count; ++at) {
    const Operand& operand = instruction.operands[at];
    text += at == 0 ? " " : ", ";
    text += is_destination(instruction.role(at)) ? destination_text(profile, operand) : source_text(profile, operand);
  }
  if (instruction.opcode == Opcode::Defb) text += instruction.data[0] != 0 ? ", true" : ", false";
  for (const uint32_t bits : instruction.data) {
    if (instruction.opcode == Opcode::Def) text += ", " + float_text(bits);
    if (instruction.opcode == Opcode::Defi) text += ", " + std::to_string(static_cast<int32_t>(bits));
  }
  return text;
}

void append_listing(std::string_view bytes, const Program& program, bool is_whole, std::string& out) {
  using enum Opcode;
  if (program.end_offset != program.extent.offset) append_line(program.extent.offset, 0, name_of(program.profile), out);
  append_comments(program, out);
  size_t depth = 0;
  for (const Instruction& instruction : program.code) {
    const Opcode opcode = instruction.opcode;
    if (depth > 0 && (opcode == Else || opcode == EndIf || opcode == EndLoop || opcode == EndRep)) --depth;
    append_line(instruction.offset, depth, instruction_text(program.profile, instruction), out);
    if (opcode == If || opcode == IfCompare || opcode == Else || opcode == Loop || opcode == Rep) ++depth;
  }
  if (is_whole) {
    append_line(program.end_offset, 0, "end", out);
  } else {
    append_tokens(bytes, program.end_offset, program.extent.end(), out);
  }
}

}  // namespace glvet::d3d9
