// Each operand names a register that its profile has and its instruction can take, with modifiers that both allow.
// Inputs, outputs and samplers are declared where the profile asks for it.
#include <algorithm>

#include "d3d9/disassembler.h"
#include "d3d9/rules.h"

namespace glvet::d3d9 {
namespace {

struct Wanted {
  Banks banks;
  std::string_view description;
};

Wanted wanted_for(Role role, Opcode opcode, Profile profile) {
  using enum Bank;
  switch (role) {
    case Role::Result: {
      Banks banks{Temporary, Raster, ColorVarying, Output, Color, Depth};
      banks.set(Texture, kPs11To13.has(profile));
      banks.set(Address, profile == Vs11 && opcode == Opcode::Mov);
      return {banks, "a temporary or an output"};
    }
    case Role::Value:
    case Role::Rows: {
      Banks banks{Temporary, Input, Float, Pixel};
      banks.set(Texture, profile != Ps14);
      return {banks, "a temporary, an input or a float constant"};
    }
    case Role::AddressResult: return {{Address}, "a0"};
    case Role::PredicateResult:
    case Role::Predicate: return {{Predicate}, "p0"};
    case Role::StageResult:
    case Role::EarlierStage: return {{Texture}, "a texture register"};
    case Role::TemporaryResult:
    case Role::DepthTerms:
    case Role::Scratch: return {{Temporary}, "a temporary"};
    case Role::Tested:
      if (kPs11To13.has(profile)) return {{Texture}, "a texture register"};
      if (profile == Ps30) return {{Temporary, Input}, "a temporary or an input"};
      [[fallthrough]];
    case Role::Coordinates: return {{Temporary, Texture}, "a temporary or a texture register"};
    case Role::Declared: {
      Banks banks{Input, Texture, Sampler, Pixel};
      banks.set(Output, profile == Vs30);
      return {banks, "an input, a sampler or vs_3_0's output"};
    }
    case Role::Series: return {{Float, Temporary}, "a float constant"};
    case Role::DefinedFloat:
    case Role::Constant: return {{Float}, "a float constant"};
    case Role::DefinedInt:
    case Role::Integer: return {{Int}, "an integer constant"};
    case Role::DefinedBool: return {{Bool}, "a boolean constant"};
    case Role::Condition: return {{Bool, Predicate}, "a boolean constant or p0"};
    case Role::Sampler: return {{Sampler}, "a sampler"};
    case Role::Counter: return {{Counter}, "aL"};
    default: return {{Label}, "a label"};
  }
}

bool allows_modifier(Role role, Modifier modifier, Profile profile) {
  using enum Modifier;
  if (modifier == None) return true;
  if (role == Role::Condition || role == Role::Predicate) return modifier == Not;
  if (role == Role::Coordinates) return modifier == DivideByZ || modifier == DivideByW;
  if (role == Role::Sampler || role == Role::Counter || role == Role::Integer || role == Role::Label) return false;
  if (modifier <= Complement) return modifier == Negate || kPs1.has(profile);
  if (modifier <= NegatedDouble) return profile == Ps14;
  return (modifier == Abs || modifier == NegatedAbs) && kModel3.has(profile);
}

bool allows_flags(const Instruction& instruction, Profile profile) {
  const Operand& result = instruction.operands[0];
  uint32_t allowed = kPs2Up.has(profile) ? kPartialPrecision | kCentroid : 0;
  const bool is_float = instruction.role(0) == Role::Result && result.bank != Bank::Address;
  if (is_float && (!kVs.has(profile) || profile == Vs30)) allowed |= kSaturate;
  return (result.flags & ~allowed) == 0;
}

bool allows_shift(Role role, int32_t shift, Profile profile) {
  if (role != Role::Result || !kPs1.has(profile)) return shift == 0;
  return profile == Ps14 ? shift >= -3 && shift <= 3 : shift >= -1 && shift <= 2;
}

bool allows_index(Role role, const Operand& operand, Profile profile) {
  if (role != Role::Value && role != Role::Rows && role != Role::Result) return false;
  if (operand.index_number >= register_count(profile, operand.index_bank)) return false;
  const bool is_by_counter = operand.index_bank == Bank::Counter;
  if (!is_by_counter && operand.index_bank != Bank::Address) return false;
  if (operand.bank == Bank::Float) return kVs.has(profile);
  return kModel3.has(profile) && (operand.bank == Bank::Input || (operand.bank == Bank::Output && is_by_counter));
}

class OperandRules {
 public:
  OperandRules(const Program& program, Summary& summary, Diagnostics& diagnostics)
      : program_(program), profile_(program.profile), summary_(summary), diagnostics_(diagnostics) {}

  bool run() {
    for (const Instruction& instruction : program_.code) {
      instruction_ = &instruction;
      if (!check_controls()) return false;
      for (uint32_t at = 0; at < instruction.operand_count; ++at) {
        if (!check_form(instruction.role(at), instruction.operands[at])) return false;
      }
      // Sources first: an instruction reads before it writes.
      for (uint32_t at = instruction.operand_count; at-- > 0;) {
        if (!note_use(instruction.role(at), instruction.operands[at])) return false;
      }
    }
    return check_main_output();
  }

 private:
  bool fail(Diag kind, DiagArgs args) { return refuse(diagnostics_, *instruction_, kind, args); }
  bool fail_modifier(std::string_view what) { return fail(Diag::BadModifier, {name_of(profile_), what}); }
  std::string name(Bank bank, uint32_t number) const { return register_name(profile_, bank, number); }

  static bool has(const std::array<uint32_t, 64>& sets, Bank bank, uint32_t number) {
    return (sets[static_cast<size_t>(bank)] >> number & 1) != 0;
  }
  static void add(std::array<uint32_t, 64>& sets, const Operand& operand) {
    sets[static_cast<size_t>(operand.bank)] |= 1U << operand.number;
  }

  bool check_controls() {
    const Instruction& instruction = *instruction_;
    constexpr uint8_t kLastComparison = 6;
    if (instruction.compares() && (instruction.control == 0 || instruction.control > kLastComparison)) {
      return fail_modifier("comparison");
    }
    if (instruction.opcode == Opcode::TexLd && instruction.control > kBiased) return fail_modifier("kind of lookup");
    if (instruction.is_coissued && !kPs1.has(profile_)) return fail_modifier("co-issue");
    if (!instruction.is_predicated()) return true;
    const bool takes_one = instruction.writes_register() || instruction.opcode == Opcode::TexKill;
    if (!takes_one || !kDynamicFlow.has(profile_)) return fail_modifier("predicate");
    return check_form(Role::Predicate, instruction.predicate);
  }

  uint32_t rows_of(Role role) const { return role == Role::Rows ? instruction_->matrix_rows() : 1; }

  bool check_form(Role role, const Operand& operand) {
    const uint32_t count = register_count(profile_, operand.bank);
    if (operand.number + (operand.is_indexed() ? 1 : rows_of(role)) > count) {
      return fail(Diag::NoSuchRegister,
                  {name_of(profile_), name(operand.bank, std::max<uint32_t>(operand.number, count))});
    }
    const Wanted wanted = wanted_for(role, instruction_->opcode, profile_);
    if (!wanted.banks.has(operand.bank)) {
      return fail(Diag::WrongRegister, {name(operand.bank, operand.number), wanted.description});
    }
    if (operand.is_indexed() && !allows_index(role, operand, profile_)) {
      return fail(Diag::BadAddressing, {name_of(profile_)});
    }
    if (!is_destination(role))
      return allows_modifier(role, operand.modifier, profile_) || fail_modifier("source modifier");
    if (!allows_flags(*instruction_, profile_)) return fail_modifier("result modifier");
    return allows_shift(role, operand.shift, profile_) || fail_modifier("shift");
  }

  bool note_use(Role role, const Operand& operand) {
    switch (role) {
      case Role::Declared: return declare(operand);
      case Role::DefinedFloat:
      case Role::DefinedInt:
      case Role::DefinedBool:
        summary_.use_of(operand.bank).defined.set(operand.number);
        summary_.use_of(operand.bank).definitions[operand.number] = instruction_;
        return true;
      case Role::Scratch: return true;
      case Role::Tested:
        // Before ps_1_4 it tests the stage's coordinates, whatever the register holds.
        return kPs11To13.has(profile_) || note_read(operand.bank, operand.number);
      case Role::DepthTerms: return note_read(operand.bank, operand.number);
      default: break;
    }
    if (is_destination(role)) return note_write(operand);
    if (operand.is_indexed()) {
      if (operand.bank == Bank::Float) summary_.use_of(Bank::Float).is_indexed = true;
      return true;
    }
    for (uint32_t row = 0; row < rows_of(role); ++row) {
      if (!note_read(operand.bank, operand.number + row)) return false;
    }
    return true;
  }

  bool note_read(Bank bank, uint32_t number) {
    using enum Bank;
    if (bank == Float || bank == Int || bank == Bool) {
      summary_.use_of(bank).read.set(number);
    } else if (kPs1.has(profile_)) {
      const bool is_temporary = bank == Temporary || (bank == Texture && profile_ != Ps14);
      if (is_temporary && !has(written_, bank, number)) return fail(Diag::UnwrittenRegister, {name(bank, number)});
    } else if (Banks{Input, Texture, Sampler, Pixel}.has(bank) && !has(declared_, bank, number)) {
      return fail(Diag::UndeclaredRegister, {name(bank, number)});
    }
    return true;
  }

  bool note_write(const Operand& operand) {
    if (profile_ == Vs30 && operand.bank == Bank::Output) {
      if (operand.is_indexed()) {
        written_[static_cast<size_t>(Bank::Output)] = UINT32_MAX;
      } else if (!has(declared_, operand.bank, operand.number)) {
        return fail(Diag::UndeclaredRegister, {name(operand.bank, operand.number)});
      }
    } else if (!has(written_, operand.bank, operand.number)) {
      add_fixed_output(operand);
    }
    add(written_, operand);
    return true;
  }

  // Before vs_3_0, and in a pixel shader, an output's register decides its usage.
  void add_fixed_output(const Operand& operand) {
    const auto add_port = [&](Usage usage, uint32_t index) {
      summary_.outputs.push_back(
          {usage, static_cast<uint8_t>(index), operand.bank, operand.number, kFullMask, false, instruction_->offset});
    };
    constexpr std::array kRasterUsages = {Usage::Position, Usage::Fog, Usage::PointSize};
    if (operand.bank == Bank::Raster) add_port(kRasterUsages[operand.number], 0);
    if (operand.bank == Bank::ColorVarying || operand.bank == Bank::Color) add_port(Usage::Color, operand.number);
    if (operand.bank == Bank::Output) add_port(Usage::TexCoord, operand.number);
    if (operand.bank == Bank::Depth) add_port(Usage::Depth, 0);
    if (kPs1.has(profile_) && operand.bank == Bank::Temporary && operand.number == 0) add_port(Usage::Color, 0);
  }

  bool fail_declaration(std::string_view why) { return fail(Diag::BadRegisterDeclaration, {why}); }

  bool declare(const Operand& operand) {
    const bool is_again = has(declared_, operand.bank, operand.number);
    add(declared_, operand);
    const bool may_share =
        profile_ == Vs30 ? operand.bank == Bank::Output : profile_ == Ps30 && operand.bank == Bank::Input;
    if (is_again && !may_share) return fail_declaration("repeats its register");
    if (operand.bank == Bank::Sampler) return declare_sampler(operand);
    return operand.bank == Bank::Pixel || declare_port(operand);
  }

  bool declare_sampler(const Operand& operand) {
    constexpr uint32_t kFirstType = 2;
    constexpr std::array kShapes = {SamplerShape::Flat, SamplerShape::Cube, SamplerShape::Volume};
    const uint32_t type = instruction_->texture_type() - kFirstType;
    if (type >= kShapes.size()) return fail_declaration("names no type of texture");
    summary_.sampler_types[operand.number] = sampler_type(kShapes[type], Base::Float);
    return true;
  }

  bool declare_port(const Operand& operand) {
    Port port{instruction_->usage(), instruction_->usage_index(),      operand.bank,        operand.number,
              operand.mask,          (operand.flags & kCentroid) != 0, instruction_->offset};
    if (profile_ == Ps20 || profile_ == Ps2x) {
      port.usage = operand.bank == Bank::Input ? Usage::Color : Usage::TexCoord;
      port.usage_index = static_cast<uint8_t>(operand.number);
    }
    if (port.usage > Usage::Sample) return fail_declaration("names no usage");
    if (port.mask == 0) return fail_declaration("has no components");
    std::vector<Port>& ports = operand.bank == Bank::Output ? summary_.outputs : summary_.inputs;
    for (const Port& other : ports) {
      if (other.usage == port.usage && other.usage_index == port.usage_index)
        return fail_declaration("repeats a usage");
      if (other.bank == port.bank && other.number == port.number && (other.mask & port.mask) != 0) {
        return fail_declaration("shares components with an earlier one");
      }
    }
    ports.push_back(port);
    return true;
  }

  bool check_main_output() {
    const bool is_vertex = kVs.has(profile_);
    const bool is_written = std::ranges::any_of(summary_.outputs, [&](const Port& port) {
      return port.usage == (is_vertex ? Usage::Position : Usage::Color) && port.usage_index == 0 &&
             has(written_, port.bank, port.number);
    });
    if (is_written) return true;
    const std::string_view what = is_vertex ? "its position" : kPs1.has(profile_) ? "r0, its colour" : "oC0";
    diagnostics_.report(Diag::UnwrittenOutput, SourceMap::at(program_.end_offset), {what});
    return false;
  }

  const Program& program_;
  Profile profile_;
  Summary& summary_;
  Diagnostics& diagnostics_;
  const Instruction* instruction_ = nullptr;
  // By bank, a bit for each register.
  std::array<uint32_t, 64> declared_{};
  std::array<uint32_t, 64> written_{};
};

}  // namespace

bool check_operands(const Program& program, Summary& summary, Diagnostics& diagnostics) {
  return OperandRules(program, summary, diagnostics).run();
}

}  // namespace glvet::d3d9
