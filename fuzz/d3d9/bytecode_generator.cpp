#include "bytecode_generator.h"

#include <bit>
#include <limits>
#include <vector>

namespace glvet::fuzz {
namespace {

using namespace d3d9;

std::string as_comment(std::string_view tag, std::string content) {
  content.resize((content.size() + 3) / 4 * 4);
  std::string out;
  put_token(out, 0xFFFE | static_cast<uint32_t>(content.size() / 4 + 1) << 16);
  return out.append(tag).append(content);
}

std::string constant_table(Choices& choose) {
  constexpr uint32_t kHeaderBytes = 28;
  constexpr uint32_t kEntryBytes = 20;
  const uint32_t count = choose.below(7);
  std::string table;
  std::string names;
  for (const uint32_t token : {kHeaderBytes, 0U, 0U, count, kHeaderBytes, 0U, 0U}) put_token(table, token);
  for (uint32_t entry = 0; entry < count; ++entry) {
    const auto name = static_cast<uint32_t>(kHeaderBytes + count * kEntryBytes + names.size());
    const uint32_t place = choose.one_of<uint32_t>({2, 2, 2, 0, 1, 3}) | choose.below(6) << 16;
    for (const uint32_t token : {name, place, choose.one_of<uint32_t>({1, 1, 2, 4, 300}), 0U, 0U})
      put_token(table, token);
    names.append(choose.one_of({"a", "b", "c", "s1", "$x__y", "bumpMatrix", "\xC3\xA9\""})).append(1, '\0');
  }
  return as_comment("CTAB", table + names);
}

class ShaderWriter {
 public:
  ShaderWriter(Choices& choices, Profile profile) : choose_(choices), profile_(profile) {}

  std::string shader() {
    put_token(out_, kProfiles[static_cast<size_t>(profile_)].token);
    if (choose_.one_in(2)) out_ += constant_table(choose_);
    if (choose_.one_in(8)) out_ += as_comment("PRES", generate_preshader(choose_));
    declare();
    const uint32_t subroutines = has(Opcode::Call) && choose_.one_in(3) ? 1 + choose_.below(3) : 0;
    for (uint32_t routine = 0; routine <= subroutines; ++routine) {
      if (routine > 0) emit(Opcode::Label, {source(Bank::Label, routine)});
      callees_ = {routine + 1, subroutines - routine};
      block(0);
      if (routine == 0) emit(Opcode::Mov, {main_output(), source(Bank::Temporary, 0)});
      if (subroutines > 0) emit(Opcode::Ret, {});
    }
    put_token(out_, 0xFFFF);
    return out_;
  }

  std::string lone_instruction() {
    instruction();
    return out_;
  }

 private:
  using Tokens = std::vector<uint32_t>;

  bool has(Opcode opcode) const { return kForms[static_cast<size_t>(opcode)].profiles.has(profile_); }
  uint32_t count_of(Bank bank) const { return register_count(profile_, bank); }
  // Few registers, so that what is written is read.
  uint32_t any_number(Bank bank) { return choose_.below(std::min(count_of(bank), choose_.one_in(8) ? 256U : 4U)); }
  Bank any_bank(std::initializer_list<Bank> banks) {
    const Bank bank = choose_.one_of<Bank>(banks);
    return count_of(bank) > 0 ? bank : Bank::Temporary;
  }

  static uint32_t operand(Bank bank, uint32_t number) {
    const auto type = static_cast<uint32_t>(bank == Bank::Texture ? Bank::Address : bank);
    return 1U << 31 | (type & 7) << 28 | (type >> 3) << 11 | number;
  }
  static uint32_t source(Bank bank, uint32_t number) {
    return operand(bank, number) | uint32_t{kIdentitySwizzle} << 16;
  }
  static uint32_t target(Bank bank, uint32_t number, uint32_t mask = kFullMask) {
    return operand(bank, number) | mask << 16;
  }
  uint32_t swizzled(Bank bank, uint32_t number) {
    return operand(bank, number) | choose_.one_of<uint32_t>({0xE4, 0, 0x55, 0xFF, choose_.below(256)}) << 16;
  }
  uint32_t main_output() const {
    return target(profile_ == Vs30     ? Bank::Output
                  : kVs.has(profile_)  ? Bank::Raster
                  : kPs1.has(profile_) ? Bank::Temporary
                                       : Bank::Color,
                  0);
  }

  void emit(Opcode opcode, const Tokens& operands, uint32_t bits = 0) {
    const auto length = static_cast<uint32_t>(kModel2Up.has(profile_) ? operands.size() : 0);
    put_token(out_, kForms[static_cast<size_t>(opcode)].code | length << 24 | bits);
    for (const uint32_t token : operands) put_token(out_, token);
  }

  void declare_ports(Bank bank) {
    for (uint32_t number = 0; number < count_of(bank); ++number) {
      const uint32_t usage = 1U << 31 | (number == 0 ? 0 : choose_.below(14) | number << 16);
      const bool is_shared = number == 1 && kModel3.has(profile_) && (bank == Bank::Output || profile_ == Ps30);
      const uint32_t flags = kPs2Up.has(profile_) && choose_.one_in(8) ? uint32_t{kCentroid} << 20 : 0;
      emit(Opcode::Dcl, {usage, target(bank, number, is_shared ? 3 : kFullMask) | flags});
      if (is_shared) emit(Opcode::Dcl, {1U << 31 | static_cast<uint32_t>(Usage::PointSize), target(bank, number, 4)});
    }
  }

  void declare() {
    const auto number = [this] {
      return std::bit_cast<uint32_t>(
          choose_.one_of<float>({0, 1, -0.5F, 3, 1e30F, 1e-40F, std::numeric_limits<float>::infinity(),
                                 std::numeric_limits<float>::quiet_NaN()}));
    };
    const auto integer = [this] { return choose_.one_of<uint32_t>({0, 1, 3, 300, UINT32_MAX, INT32_MAX}); };
    for (uint32_t count = choose_.below(3); count > 0; --count) {
      emit(Opcode::Def, {target(Bank::Float, any_number(Bank::Float)), number(), number(), number(), number()});
      if (!has(Opcode::Defi)) continue;
      emit(Opcode::Defi, {target(Bank::Int, any_number(Bank::Int)), integer(), integer(), integer(), 0});
      emit(Opcode::Defb, {target(Bank::Bool, any_number(Bank::Bool)), choose_.below(2)});
    }
    if (kPs1.has(profile_)) {
      if (has(Opcode::Tex)) {
        for (uint32_t stage = 0; stage < count_of(Bank::Texture); ++stage)
          emit(stage == 1 ? Opcode::TexCoord : Opcode::Tex, {target(Bank::Texture, stage)});
      }
      for (uint32_t each = 0; each < count_of(Bank::Temporary); ++each)
        emit(Opcode::Mov, {target(Bank::Temporary, each), source(Bank::Input, 0)});
      return;
    }
    declare_ports(Bank::Input);
    declare_ports(profile_ == Vs30 ? Bank::Output : Bank::Texture);
    for (uint32_t each = 0; each < count_of(Bank::Pixel); ++each)
      emit(Opcode::Dcl, {1U << 31, target(Bank::Pixel, each)});
    for (uint32_t each = 0; each < std::min(count_of(Bank::Sampler), 4U); ++each) {
      emit(Opcode::Dcl, {1U << 31 | (2 + choose_.below(3)) << 27, target(Bank::Sampler, each)});
    }
  }

  void add_indexed(uint32_t token, bool only_by_counter, Tokens& tokens) {
    const bool by_counter = counters_ > 0 && (only_by_counter || choose_.one_in(2));
    if (only_by_counter && !by_counter) return tokens.push_back(token);
    tokens.push_back(token | 1U << 13);
    if (profile_ != Vs11) tokens.push_back(swizzled(by_counter ? Bank::Counter : Bank::Address, 0));
  }

  void add_value(Tokens& tokens) {
    using enum Bank;
    const Bank bank =
        any_bank({Temporary, Temporary, Temporary, Float, Float, Input, Pixel, profile_ == Ps14 ? Input : Texture});
    uint32_t modifier = choose_.below(2);
    if (kPs1.has(profile_)) modifier = choose_.below(profile_ == Ps14 ? 9 : 7);
    if (kModel3.has(profile_) && choose_.one_in(4)) modifier += static_cast<uint32_t>(Modifier::Abs);
    const uint32_t token = swizzled(bank, any_number(bank)) | (choose_.one_in(2) ? modifier << 24 : 0);
    const bool can_index = (bank == Float && kVs.has(profile_)) || (bank == Input && kModel3.has(profile_));
    can_index&& choose_.one_in(3) ? add_indexed(token, profile_ == Ps30, tokens) : tokens.push_back(token);
  }

  void add_result(Opcode opcode, Tokens& tokens) {
    using enum Bank;
    const bool sets_address = profile_ == Vs11 && opcode == Opcode::Mov && choose_.one_in(2);
    const Bank bank = sets_address        ? Address
                      : choose_.one_in(3) ? any_bank({Raster, ColorVarying, Output, Output, Color, Depth})
                                          : Temporary;
    uint32_t token = target(bank, any_number(bank), choose_.one_in(2) ? kFullMask : choose_.below(16));
    if ((!kVs.has(profile_) || profile_ == Vs30) && choose_.one_in(5)) token |= uint32_t{kSaturate} << 20;
    if (kPs1.has(profile_)) token |= choose_.one_of<uint32_t>({0, 0, 1, 2, 15}) << 24;
    bank == Output&& profile_ == Vs30&& choose_.one_in(2) ? add_indexed(token, true, tokens) : tokens.push_back(token);
  }

  uint32_t condition(Bank bank) {
    return swizzled(bank, any_number(bank)) | (choose_.one_in(2) ? static_cast<uint32_t>(Modifier::Not) << 24 : 0);
  }

  void add_operand(Opcode opcode, Role role, Tokens& tokens) {
    using enum Bank;
    switch (role) {
      case Role::Result: return add_result(opcode, tokens);
      case Role::AddressResult: return tokens.push_back(target(Address, 0, choose_.below(16)));
      case Role::PredicateResult: return tokens.push_back(target(Predicate, 0, choose_.below(16)));
      case Role::StageResult: return tokens.push_back(target(Texture, stage_));
      case Role::TemporaryResult: return tokens.push_back(target(Temporary, any_number(Temporary)));
      case Role::Tested:
        return tokens.push_back(target(kPs11To13.has(profile_) ? Texture : Temporary, 1, choose_.below(16)));
      case Role::DepthTerms: return tokens.push_back(target(Temporary, 5));
      case Role::Scratch: return tokens.push_back(source(Temporary, 0));
      case Role::Series:
      case Role::Constant: return tokens.push_back(source(Float, any_number(Float)));
      case Role::Coordinates:
        return tokens.push_back(swizzled(any_bank({Texture, Temporary}), 1) | choose_.one_of<uint32_t>({0, 9, 10})
                                                                                  << 24);
      case Role::EarlierStage: return tokens.push_back(source(Texture, 0));
      case Role::Sampler: return tokens.push_back(swizzled(Sampler, choose_.below(4)));
      case Role::Counter: return tokens.push_back(source(Counter, 0));
      case Role::Integer: return tokens.push_back(source(Int, any_number(Int)));
      case Role::Condition:
        return tokens.push_back(condition(kDynamicFlow.has(profile_) && choose_.one_in(2) ? Predicate : Bool));
      case Role::Predicate: return tokens.push_back(condition(Predicate));
      case Role::Label: return tokens.push_back(source(Label, callees_.first + choose_.below(callees_.second)));
      default: return add_value(tokens);
    }
  }

  void emit_any(Opcode opcode, uint32_t bits = 0) {
    const std::string_view roles = kForms[static_cast<size_t>(opcode)].roles;
    const bool is_predicated =
        !roles.empty() && is_destination(Role{roles[0]}) && kDynamicFlow.has(profile_) && choose_.one_in(6);
    Tokens tokens;
    for (size_t at = 0; at < roles.size(); ++at) {
      add_operand(opcode, Role{roles[at]}, tokens);
      if (at == 0 && is_predicated) tokens.push_back(condition(Bank::Predicate));
    }
    if (Instruction{.opcode = opcode}.compares()) bits |= (1 + choose_.below(6)) << 16;
    if (opcode == Opcode::TexLd) bits |= choose_.below(3) << 16;
    emit(opcode, tokens, bits | (is_predicated ? 1U << 28 : 0));
  }

  void instruction() {
    std::vector<Opcode> opcodes;
    for (size_t index = 0; index < kForms.size(); ++index) {
      const Form& form = kForms[index];
      const bool is_plain = form.roles.find_first_of("DAPTRKZ") == 0 && !form.mnemonic.ends_with("pad");
      if (is_plain && form.profiles.has(profile_)) opcodes.push_back(static_cast<Opcode>(index));
    }
    const Opcode opcode = choose_.one_in(6) ? Opcode::Mov : choose_.among(opcodes);
    const std::string_view mnemonic = kForms[static_cast<size_t>(opcode)].mnemonic;
    stage_ = 1;
    for (; mnemonic.starts_with("texm3x") && stage_ < static_cast<uint32_t>(mnemonic[6] - '0'); ++stage_) {
      emit_any(mnemonic[6] == '2' ? Opcode::TexM3x2Pad : Opcode::TexM3x3Pad);
    }
    emit_any(opcode);
    if (kPs1.has(profile_) && !mnemonic.starts_with("tex") && choose_.one_in(4)) emit_any(Opcode::Mul, 1U << 30);
  }

  void loop(uint32_t depth) {
    const bool counts = has(Opcode::Loop) && choose_.one_in(2);
    emit_any(counts ? Opcode::Loop : Opcode::Rep);
    ++loops_;
    counters_ += counts ? 1 : 0;
    block(depth + 1);
    --loops_;
    counters_ -= counts ? 1 : 0;
    emit(counts ? Opcode::EndLoop : Opcode::EndRep, {});
  }

  void branch(uint32_t depth) {
    emit_any(has(Opcode::IfCompare) && choose_.one_in(2) ? Opcode::IfCompare : Opcode::If);
    block(depth + 1);
    if (choose_.one_in(2)) {
      emit(Opcode::Else, {});
      block(depth + 1);
    }
    emit(Opcode::EndIf, {});
  }

  void block(uint32_t depth) {
    using enum Opcode;
    for (uint32_t count = choose_.below(depth == 0 ? 12 : 5); count > 0; --count) {
      const uint32_t kind = has(If) && depth < 3 ? choose_.below(12) : 4;
      if (kind == 0) {
        branch(depth);
      } else if (kind == 1) {
        loop(depth);
      } else if (kind == 2 && loops_ > 0 && has(Break)) {
        emit_any(choose_.one_of<Opcode>({Break, BreakCompare, BreakP}));
      } else if (kind == 3 && callees_.second > 0) {
        emit_any(choose_.one_of<Opcode>({Call, Callnz}));
      } else {
        instruction();
      }
    }
  }

  Choices& choose_;
  Profile profile_;
  std::string out_;
  std::pair<uint32_t, uint32_t> callees_{};  // the first label that may be called, and how many
  uint32_t loops_ = 0;
  uint32_t counters_ = 0;
  uint32_t stage_ = 1;
};

}  // namespace

std::string generate_instruction(Choices& choose, Profile profile) {
  return ShaderWriter(choose, profile).lone_instruction();
}

std::string generate_shader(Choices& choose, Stage stage) {
  const Profile profile = stage == Stage::Vertex
                              ? choose.one_of<Profile>({Vs11, Vs20, Vs2x, Vs30, Vs30})
                              : choose.one_of<Profile>({Ps11, Ps12, Ps13, Ps14, Ps20, Ps2x, Ps30, Ps30});
  return ShaderWriter(choose, profile).shader();
}

std::string generate_preshader(Choices& choose) {
  std::string out;
  put_token(out, 0x46580200);
  out += as_comment("CLIT", "") + constant_table(choose);
  put_token(out, 0xFFFF);
  return out;
}

}  // namespace glvet::fuzz
