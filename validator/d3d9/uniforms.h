// Constant registers and samplers as uniforms, and the uniforms that stand in for Direct3D's other state.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "bytecode_options.h"
#include "d3d9/rules.h"
#include "d3d9/values.h"

namespace glvet::d3d9 {

enum class State : uint8_t { BumpMatrix, BumpLuminance, FlipY, ViewportSize, TargetHeight, Count };

class Uniforms {
 public:
  Uniforms(Syntax& syntax, Values& values, const Program& program, const Summary& summary,
           const BytecodeOptions& options);

  // A float, an integer or a boolean register.
  Vector read(Bank bank, uint32_t number);
  // The function that gives the float register of any number, and zero for one that is none.
  NameId indexed_reader();
  NameId sampler(uint32_t number);
  TypeId sampler_type(uint32_t number) const;
  // `stage` picks the element of the two that are arrays.
  Vector state(State which, uint32_t stage = 0);

  // Adds what was used to the globals, and gives the registers that each uniform holds.
  std::vector<RegisterRange> declare();

 private:
  struct Uniform {
    NameId name;
    RegisterSet set;
    uint32_t length;  // 0 if it is no array
  };
  // Consecutive registers in one uniform.
  struct Run {
    uint32_t uniform;
    uint32_t first;
    uint32_t count;
    uint32_t element;
  };
  using Registers = std::bitset<kMaxConstants>;

  const ConstantUse& use_of(RegisterSet set) const { return summary_.constants[static_cast<size_t>(set)]; }
  Registers registers_of(const RegisterRange& entry) const;
  Registers needed_registers(RegisterSet set) const;
  void place_named(RegisterSet set, Registers& needed);
  void place_numbered(RegisterSet set, const Registers& needed);
  NameId name_for(const RegisterRange& entry);
  Vector defined_value(RegisterSet set, const Instruction& definition) const;
  Vector uniform_value(RegisterSet set, uint32_t number) const;
  void define_indexed_reader();

  Syntax& syntax_;
  Values& values_;
  const Program& program_;
  const Summary& summary_;
  const BytecodeOptions& options_;
  std::string prefix_;
  std::vector<Uniform> uniforms_;
  std::vector<Run> runs_;
  std::set<std::string> table_names_;
  std::array<NameId, 8> clamped_{};  // ps_1_x's constants
  std::array<NameId, kSamplerCount> samplers_{};
  std::array<uint32_t, static_cast<size_t>(State::Count)> state_lengths_{};
  NameId indexed_reader_{};
};

}  // namespace glvet::d3d9
