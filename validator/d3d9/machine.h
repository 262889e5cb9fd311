// The state that the files which translate instructions share, and the reading and writing of operands.
#pragma once

#include "d3d9/helpers.h"
#include "d3d9/ports.h"
#include "d3d9/uniforms.h"
#include "d3d9/values.h"

namespace glvet::d3d9 {

// An operand with its swizzle applied. Reading it makes no statement, so it can be done inside an expression.
struct Source {
  Vector components{};
  Modifier modifier{};
};

struct Machine {
  Machine(Syntax& writer, const Program& decoded, const Summary& found, const BytecodeOptions& chosen)
      : syntax(writer), program(decoded), summary(found), options(chosen) {}

  // This may declare variables. `row` is added to the register's number.
  Source fetch(const Operand& operand, uint32_t row = 0);
  ExprId read(const Source& source, Lanes lanes);
  ExprId read(const Source& source, uint32_t lane) { return read(source, Lanes::one(lane)); }
  // For what takes one number. Should the swizzle name several, devices take the last.
  ExprId read_scalar(const Source& source) { return read(source, 3); }
  // One number if `lanes` all hold the same, for an operator that spreads a scalar itself.
  ExprId read_narrowly(const Source& source, Lanes lanes) {
    return read(source, is_replicated(source.components, lanes) ? Lanes::one(lanes.lanes[0]) : lanes);
  }
  // The source as components that never change.
  Vector copy(const Source& source, Lanes lanes);
  Vector define_scalar(ExprId value) { return values.define(Lanes::one(0), value); }
  ExprId dot(const Source& left, const Source& right, uint32_t size) {
    return syntax.call(
        {syntax.callee(known_name("dot")), read(left, Lanes::first(size)), read(right, Lanes::first(size))});
  }

  // Applies the instruction's shift and saturation to the lanes of `mask`.
  Vector finish_result(const Instruction& instruction, uint32_t mask, Vector value);
  // Writes the instruction's destination, where its predicate holds.
  void store(const Instruction& instruction, uint32_t mask, Vector value);

  Syntax& syntax;
  const Program& program;
  const Summary& summary;
  const BytecodeOptions& options;
  Profile profile = program.profile;
  Values values{syntax, profile, summary.routines.size() > 1};
  Helpers helpers{syntax};
  Uniforms uniforms{syntax, values, program, summary, options};
  Ports ports{syntax, values, uniforms, profile, summary, options};
  NameId counter = syntax.intern_literal("aL");
  Vector matrix_rows{};  // what ps_1_x's pad instructions computed
  uint32_t matrix_row_count = 0;

 private:
  ExprId index_of(const Operand& operand, uint32_t row);
  Vector whole_register(const Operand& operand, uint32_t row);
  Vector divided(const Vector& vector, uint32_t divisor);
  void store_indexed(const Instruction& instruction, uint32_t mask, const Vector& value);
  template <typename Test>
  void store_where(Slot slot, uint32_t mask, const Vector& value, Test chosen);
};

// The components of its destination that an instruction gives a value.
uint32_t result_mask(const Instruction& instruction);
// oFog, oPts and oDepth, which are kept in x whichever component the mask names.
inline bool is_scalar_output(const Operand& operand) {
  return operand.bank == Bank::Depth || (operand.bank == Bank::Raster && operand.number != 0);
}
// The operator for a comparison's control bits.
Op comparison_of(const Instruction& instruction);

// Each gives the instruction's result in `lanes`, before its modifiers.
Vector compute_arithmetic(Machine& machine, const Instruction& instruction, Lanes lanes);
Vector compute_lookup(Machine& machine, const Instruction& instruction, Lanes lanes);

// The coordinates' x and y, moved by the offsets through a stage's bump matrix.
Vector bumped(Machine& machine, uint32_t stage, const Source& coordinates, const Source& offsets);
// Makes x / y the pixel's depth, and gives it.
Vector write_depth(Machine& machine, const Vector& terms);

// Gives the external declarations, and which registers the uniforms hold.
struct Translated {
  StmtId externals;
  std::vector<RegisterRange> registers;
};
std::optional<Translated> translate_program(Machine& machine, Diagnostics& diagnostics);

}  // namespace glvet::d3d9
