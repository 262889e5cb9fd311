// The rules of Direct3D's reference that decoded code must keep, and what they find out on the way.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "d3d9/bytecode.h"
#include "diagnostics.h"
#include "types.h"

namespace glvet::d3d9 {

constexpr uint32_t kMaxConstants = 256;
constexpr uint32_t kSamplerCount = 16;

// Some components of an input or an output register, and the usage by which the outside knows them.
struct Port {
  Usage usage;
  uint8_t usage_index;
  Bank bank;
  uint16_t number;
  uint8_t mask;
  bool is_centroid;
  uint32_t offset;  // of the instruction that declares it, or first writes it
};

// The float, the integer or the boolean registers.
struct ConstantUse {
  std::bitset<kMaxConstants> read;  // by number, and not through an index
  std::bitset<kMaxConstants> defined;
  std::array<const Instruction*, kMaxConstants> definitions{};  // the last of each
  bool is_indexed = false;
};

// The main program or a subroutine, without its `label` and its `ret`.
struct Routine {
  uint32_t first = 0;  // an index into the code
  uint32_t end = 0;
  uint16_t label = 0;
  bool reads_callers_counter = false;
};

constexpr RegisterSet set_of(Bank bank) {
  return bank == Bank::Bool ? RegisterSet::Bool : bank == Bank::Int ? RegisterSet::Int4 : RegisterSet::Float4;
}

struct Summary {
  ConstantUse& use_of(Bank bank) { return constants[static_cast<size_t>(set_of(bank))]; }

  std::vector<Port> inputs;  // those that a dcl gives a usage
  std::vector<Port> outputs;
  std::array<TypeId, kSamplerCount> sampler_types{};
  std::array<ConstantUse, 3> constants;  // by RegisterSet
  std::vector<Routine> routines;         // each after those that it calls; the main program is last
  std::vector<uint16_t> routine_by_label;
};

// Each gives false after it has reported a fault.
bool check_operands(const Program& program, Summary& summary, Diagnostics& diagnostics);
bool check_sequences(const Program& program, Diagnostics& diagnostics);
bool check_flow(const Program& program, Summary& summary, Diagnostics& diagnostics);
inline bool check_rules(const Program& program, Summary& summary, Diagnostics& diagnostics) {
  return check_operands(program, summary, diagnostics) && check_sequences(program, diagnostics) &&
         check_flow(program, summary, diagnostics);
}

inline bool refuse(Diagnostics& diagnostics, const Instruction& instruction, Diag kind, DiagArgs args = {}) {
  diagnostics.report(kind, SourceMap::at(instruction.offset), args);
  return false;
}

}  // namespace glvet::d3d9
