// Direct3D 9's profiles, registers and instructions, as the decoder gives them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "enum_set.h"
#include "interface.h"
#include "language.h"

namespace glvet::d3d9 {

enum class Profile : uint8_t { Vs11, Vs20, Vs2x, Vs30, Ps11, Ps12, Ps13, Ps14, Ps20, Ps2x, Ps30 };
using enum Profile;
using Profiles = EnumSet<Profile>;

struct ProfileInfo {
  std::string_view name;
  uint32_t token;
};
inline constexpr std::array<ProfileInfo, 11> kProfiles = {{
    {"vs_1_1", 0xFFFE0101},
    {"vs_2_0", 0xFFFE0200},
    {"vs_2_x", 0xFFFE0201},
    {"vs_3_0", 0xFFFE0300},
    {"ps_1_1", 0xFFFF0101},
    {"ps_1_2", 0xFFFF0102},
    {"ps_1_3", 0xFFFF0103},
    {"ps_1_4", 0xFFFF0104},
    {"ps_2_0", 0xFFFF0200},
    {"ps_2_x", 0xFFFF0201},
    {"ps_3_0", 0xFFFF0300},
}};

constexpr Profiles kVs2Up{Vs20, Vs2x, Vs30};
constexpr Profiles kVs = kVs2Up + Profiles{Vs11};
constexpr Profiles kPs11To13{Ps11, Ps12, Ps13};
constexpr Profiles kPs1 = kPs11To13 + Profiles{Ps14};
constexpr Profiles kPs2Up{Ps20, Ps2x, Ps30};
constexpr Profiles kModel2Up = kVs2Up + kPs2Up;
constexpr Profiles kModel3{Vs30, Ps30};
constexpr Profiles kAll = kVs + kPs1 + kPs2Up;
constexpr Profiles kStaticFlow = kModel2Up - Profiles{Ps20};
constexpr Profiles kDynamicFlow = kStaticFlow - Profiles{Vs20};

constexpr std::string_view name_of(Profile profile) { return kProfiles[static_cast<size_t>(profile)].name; }
constexpr Stage stage_of(Profile profile) { return kVs.has(profile) ? Stage::Vertex : Stage::Fragment; }

enum class Opcode : uint8_t {
#define INSTRUCTION(id, ...) id,
#include "d3d9/instructions.def"
#undef INSTRUCTION
};

// What an instruction does with an operand. A capital is encoded as a destination, and a small letter as a source.
enum class Role : char {
  Data = '#',  // a raw token
  Result = 'D',
  AddressResult = 'A',
  PredicateResult = 'P',
  StageResult = 'T',      // a t register, whose number also picks the coordinates and the sampler
  TemporaryResult = 'R',  // ps_1_4's r register, whose number also picks the sampler
  Tested = 'K',           // texkill's
  DepthTerms = 'Z',       // texdepth's
  Declared = 'U',
  DefinedFloat = 'C',
  DefinedInt = 'I',
  DefinedBool = 'B',
  Value = 'v',
  Rows = 'm',         // the first of a matrix's registers
  Scratch = 'x',      // a temporary that the device may spoil
  Series = 'y',       // constants that an old device needs for sincos
  Coordinates = 'k',  // ps_1_4's
  EarlierStage = 't',
  Constant = 'c',
  Sampler = 's',
  Counter = 'n',
  Integer = 'i',
  Condition = 'b',
  Predicate = 'p',
  Label = 'l',
};
constexpr bool is_destination(Role role) { return role >= Role{'A'} && role <= Role{'Z'}; }

struct Form {
  uint16_t code;
  std::string_view mnemonic;
  std::string_view roles;
  Profiles profiles;
};
inline constexpr std::array kForms = {
#define INSTRUCTION(id, code, mnemonic, roles, ...) Form{code, mnemonic, roles, __VA_ARGS__},
#include "d3d9/instructions.def"
#undef INSTRUCTION
};

// A kind of register. Each has the number of its tokens' type field, but for the last two.
enum class Bank : uint8_t {
  Temporary,
  Input,
  Float,
  Address,
  Raster,  // oPos, oFog and oPts
  ColorVarying,
  Output,  // oT, or model 3's o
  Int,
  Color,
  Depth,
  Sampler,
  Bool = 14,
  Counter,
  Pixel = 17,  // vPos and vFace
  Label,
  Predicate,
  Texture = 32,  // a pixel shader's, under Address's number
  None,
};
using Banks = EnumSet<Bank, uint64_t>;

// How many registers a profile has of a kind.
uint32_t register_count(Profile profile, Bank bank);

// clang-format off
enum class Modifier : uint8_t {
  None, Negate, Bias, NegatedBias, Signed, NegatedSigned, Complement, Double, NegatedDouble,
  DivideByZ, DivideByW, Abs, NegatedAbs, Not,
};
enum class Usage : uint8_t {
  Position, BlendWeight, BlendIndices, Normal, PointSize, TexCoord, Tangent, Binormal, TessFactor, PositionT,
  Color, Fog, Depth, Sample,
};
inline constexpr std::array<std::string_view, 14> kUsageNames = {
  "POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL", "PSIZE", "TEXCOORD", "TANGENT", "BINORMAL", "TESSFACTOR",
  "POSITIONT", "COLOR", "FOG", "DEPTH", "SAMPLE",
};
// clang-format on

constexpr uint8_t kFullMask = 15;
constexpr uint8_t kIdentitySwizzle = 0xE4;
// Bits of Operand::flags.
constexpr uint8_t kSaturate = 1;
constexpr uint8_t kPartialPrecision = 2;
constexpr uint8_t kCentroid = 4;
// Values of Instruction::control for texld.
constexpr uint8_t kProjected = 1;
constexpr uint8_t kBiased = 2;

struct Operand {
  Bank bank = Bank::None;
  uint16_t number = 0;
  uint8_t swizzle = kIdentitySwizzle;
  Modifier modifier{};
  uint8_t mask = kFullMask;
  uint8_t flags = 0;
  int8_t shift = 0;  // the result is multiplied by two to this power
  Bank index_bank = Bank::None;
  uint8_t index_lane = 0;
  uint16_t index_number = 0;

  bool is_indexed() const { return index_bank != Bank::None; }
  uint32_t lane(uint32_t position) const { return swizzle >> (2 * position) & 3; }
};

struct Instruction {
  uint32_t offset = 0;
  uint32_t length = 0;  // in bytes
  Opcode opcode{};
  uint8_t control = 0;  // a comparison, or texld's kind
  bool is_coissued = false;
  uint8_t operand_count = 0;
  Operand predicate{};
  std::array<Operand, 5> operands{};
  std::array<uint32_t, 4> data{};

  const Form& form() const { return kForms[static_cast<size_t>(opcode)]; }
  Role role(uint32_t operand) const { return Role{form().roles[operand + (opcode == Opcode::Dcl ? 1 : 0)]}; }
  bool is_predicated() const { return predicate.bank != Bank::None; }
  bool writes_register() const;
  bool compares() const {
    return opcode == Opcode::IfCompare || opcode == Opcode::BreakCompare || opcode == Opcode::Setp;
  }
  // Of m4x4 and its like.
  uint32_t matrix_columns() const { return static_cast<uint32_t>(form().mnemonic[1] - '0'); }
  uint32_t matrix_rows() const { return static_cast<uint32_t>(form().mnemonic[3] - '0'); }
  // Of a dcl.
  Usage usage() const { return Usage{static_cast<uint8_t>(data[0] & 31)}; }
  uint8_t usage_index() const { return static_cast<uint8_t>(data[0] >> 16 & 15); }
  uint32_t texture_type() const { return data[0] >> 27 & 15; }
};

// A stretch of the bytes that the host gave. Offsets always count from the start of those.
struct Extent {
  uint32_t offset = 0;
  uint32_t length = 0;

  uint32_t end() const { return offset + length; }
};

constexpr uint32_t kTokenBytes = 4;

// The little-endian token at `offset`, which the caller has checked.
inline uint32_t token_at(std::string_view bytes, uint32_t offset) {
  const auto byte = [&](uint32_t index) { return uint32_t{static_cast<uint8_t>(bytes[offset + index])}; };
  return byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24;
}

// Code that the effect compiler left for the CPU to run.
struct Preshader {
  uint32_t offset = 0;
  std::vector<std::string> inputs;  // the parameters that it reads
};

struct Program {
  Profile profile{};
  Extent extent;
  std::vector<Instruction> code;
  uint32_t end_offset = 0;  // of the end token, or of the token that could not be decoded
  bool has_table = false;
  std::vector<RegisterRange> constants;
  std::optional<Preshader> preshader;
};

}  // namespace glvet::d3d9
