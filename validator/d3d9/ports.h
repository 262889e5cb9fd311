// A stage's inputs and outputs, as variables that are named by usage.
#pragma once

#include <optional>

#include "bytecode_options.h"
#include "d3d9/rules.h"
#include "d3d9/uniforms.h"
#include "d3d9/values.h"

namespace glvet::d3d9 {

class Ports {
 public:
  // Gives the output registers their first values.
  Ports(Syntax& syntax, Values& values, Uniforms& uniforms, Profile profile, const Summary& summary,
        const BytecodeOptions& options);

  // A v register, a t register's coordinates, vPos or vFace.
  Vector read(Bank bank, uint32_t number);
  // The function that gives the v register of any number, and zero for one that is not declared.
  NameId indexed_reader();
  // For ps_1_x, which has no register for it.
  void write_depth(const Vector& depth) { depth_ = depth; }

  // Copies the output registers out, at the end of `main`.
  void write_outputs();
  // Adds the indexed reader to the globals, if it was asked for.
  void define_indexed_reader();

 private:
  Vector declare_input(const Port& port);
  Vector read_ports(Bank bank, uint32_t number);
  Vector read_pixel(uint32_t number);
  Vector adjusted_position(Vector position);
  void write_output(const Port& port);

  Syntax& syntax_;
  Values& values_;
  Uniforms& uniforms_;
  Profile profile_;
  const Summary& summary_;
  const BytecodeOptions& options_;
  std::array<std::optional<Vector>, 16 + 8 + 2> inputs_{};  // v, then t, then vPos and vFace
  std::optional<Vector> depth_;
  NameId indexed_reader_{};
};

}  // namespace glvet::d3d9
