// The instructions of ps_1_x that work together stand together: co-issued pairs, and the rows of a texture matrix.
#include "d3d9/rules.h"

namespace glvet::d3d9 {
namespace {

// A row of a texture matrix.
struct MatrixRow {
  uint32_t rows = 0;  // of its matrix; 0 if the instruction is no row
  bool is_last = false;
};

MatrixRow matrix_row(Opcode opcode) {
  using enum Opcode;
  if (opcode == TexM3x2Pad || opcode == TexM3x2Tex || opcode == TexM3x2Depth) return {2, opcode != TexM3x2Pad};
  if (opcode == TexM3x3Tex || opcode == TexM3x3Spec || opcode == TexM3x3VSpec || opcode == TexM3x3) return {3, true};
  return {opcode == TexM3x3Pad ? 3U : 0U, false};
}

bool is_arithmetic(const Instruction& instruction) {
  return instruction.operand_count > 0 && instruction.role(0) == Role::Result;
}

constexpr std::string_view kUnfinishedMatrix =
    "a pad instruction must be followed by its matrix's next row, in the next register";

class SequenceRules {
 public:
  // Gives the rule that the instruction breaks, if any.
  std::string_view judge(const Instruction& instruction, const Instruction* previous) {
    const bool has_partner = previous != nullptr && is_arithmetic(*previous) && !previous->is_coissued;
    if (instruction.is_coissued && !(has_partner && is_arithmetic(instruction))) {
      return "only two arithmetic instructions can be issued together";
    }
    if (instruction.opcode == Opcode::Phase && ++phases_ > 1) return "a shader has at most two phases";
    constexpr uint16_t kDepthRegister = 5;
    if (instruction.opcode == Opcode::TexDepth && instruction.operands[0].number != kDepthRegister) {
      return "texdepth takes only r5";
    }
    const bool reads_stage = instruction.operand_count > 1 && instruction.role(1) == Role::EarlierStage;
    if (reads_stage && instruction.operands[1].number >= instruction.operands[0].number) {
      return "a texture instruction can read only an earlier stage";
    }
    return judge_row(instruction, previous);
  }

  bool is_inside_matrix() const { return pads_ > 0; }

 private:
  std::string_view judge_row(const Instruction& instruction, const Instruction* previous) {
    const MatrixRow row = matrix_row(instruction.opcode);
    if (pads_ > 0) {
      const bool continues = row.rows == matrix_row(previous->opcode).rows &&
                             instruction.operands[0].number == previous->operands[0].number + 1;
      if (!continues) return kUnfinishedMatrix;
    }
    if (row.rows == 0) return {};
    if (row.is_last != (pads_ + 1 == row.rows)) return "a matrix needs one pad instruction for each row but its last";
    pads_ = row.is_last ? 0 : pads_ + 1;
    return {};
  }

  uint32_t phases_ = 0;
  uint32_t pads_ = 0;
};

}  // namespace

bool check_sequences(const Program& program, Diagnostics& diagnostics) {
  if (!kPs1.has(program.profile)) return true;
  SequenceRules rules;
  const Instruction* previous = nullptr;
  for (const Instruction& instruction : program.code) {
    const std::string_view broken = rules.judge(instruction, previous);
    if (!broken.empty()) return refuse(diagnostics, instruction, Diag::BadSequence, {broken});
    previous = &instruction;
  }
  return !rules.is_inside_matrix() || refuse(diagnostics, *previous, Diag::BadSequence, {kUnfinishedMatrix});
}

}  // namespace glvet::d3d9
