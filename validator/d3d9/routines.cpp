// The main program and the subroutines: their flow of control, and the order in which instructions read and write.
#include <algorithm>
#include <utility>

#include "d3d9/machine.h"

namespace glvet::d3d9 {
namespace {

// Several times what the longest legal program of plain instructions makes. An indexed write makes hundreds.
constexpr size_t kMaxNodes = size_t{1} << 21;
// Direct3D's bound on a loop's count.
constexpr int32_t kMaxIterations = 255;

bool is_lookup(const Instruction& instruction) { return instruction.form().mnemonic.starts_with("tex"); }

bool takes_gradients(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  return opcode == Opcode::Dsx || opcode == Opcode::Dsy ||
         (is_lookup(instruction) && opcode != Opcode::TexKill && opcode != Opcode::TexLdl && opcode != Opcode::TexLdd);
}

// A killed pixel goes on running for its neighbours' gradients, which a discarded one need not.
bool may_take_gradients_after_kill(const std::vector<Instruction>& code) {
  const auto kill = std::ranges::find(code, Opcode::TexKill, &Instruction::opcode);
  if (kill == code.end()) return false;
  const bool can_go_back = std::ranges::any_of(code, [](const Instruction& instruction) {
    return instruction.opcode == Opcode::Loop || instruction.opcode == Opcode::Rep ||
           instruction.opcode == Opcode::Label;
  });
  return std::any_of(can_go_back ? code.begin() : kill, code.end(), takes_gradients);
}

class Routines {
 public:
  explicit Routines(Machine& machine) : machine_(machine), s_(machine.syntax), code_(machine.program.code) {}

  std::optional<Translated> translate(Diagnostics& diagnostics) {
    s_.move_to(machine_.program.extent.offset);
    for (const TypeId type : {kFloat, kInt}) s_.add(s_.globals, s_.highp_default(type));
    if (may_take_gradients_after_kill(code_)) {
      killed_ = s_.intern_literal("killed");
      values_.define_on_entry(kBool, killed_, s_.constant(Base::Bool, std::array{Scalar::of(false)}));
    }

    // The main program goes first, as only it knows what the registers start with.
    const std::vector<Routine>& routines = machine_.summary.routines;
    std::vector<StmtList> bodies(routines.size());
    for (size_t index = routines.size(); index-- > 0;) {
      if (!translate_body(routines[index], diagnostics)) return std::nullopt;
      &routines[index] == &routines.back() ? end_main() : values_.settle();
      bodies[index] = std::exchange(s_.statements, {});
      if (index > 0) values_.start_subroutine();
    }

    s_.move_to(machine_.program.extent.offset);
    machine_.ports.define_indexed_reader();
    std::vector<RegisterRange> registers = machine_.uniforms.declare();
    machine_.helpers.define();
    values_.finish();
    for (size_t index = 0; index + 1 < routines.size(); ++index) define_subroutine(routines[index], bodies[index]);
    s_.add(s_.globals, s_.function(kVoid, known_name("main"), {}, s_.join(values_.on_entry, bodies.back())));
    return Translated{s_.globals.first, std::move(registers)};
  }

 private:
  // An `if` or a loop whose end is yet to come.
  struct OpenBlock {
    StmtList outer{};
    uint32_t opened_at = 0;  // Values::now()
    ExprId test{};
    NameId counter{};  // of a loop's iterations
    StmtId then{};     // once the `else` is reached
  };

  bool translate_body(const Routine& routine, Diagnostics& diagnostics) {
    for (uint32_t at = routine.first; at < routine.end; ++at) {
      s_.move_to(code_[at].offset);
      if (!code_[at].writes_register()) {
        follow(at);
      } else if (at + 1 < routine.end && code_[at + 1].is_coissued) {
        execute_together(code_[at], code_[at + 1]);
        ++at;
      } else {
        store(code_[at], compute(code_[at]));
      }
      if (s_.node_count() > kMaxNodes) {
        return refuse(diagnostics, code_[at], Diag::BytecodeTooLarge, {int64_t{kMaxNodes}, "nodes"});
      }
    }
    return true;
  }

  Vector compute(const Instruction& instruction) {
    const uint32_t mask = result_mask(instruction);
    const Lanes lanes = Lanes::of_mask(mask);
    // A texture matrix needs each of its rows, whatever the mask.
    if (mask == 0 && instruction.role(0) != Role::StageResult) return {};
    const Vector value = (is_lookup(instruction) ? compute_lookup : compute_arithmetic)(machine_, instruction, lanes);
    return mask == 0 ? value : machine_.finish_result(instruction, mask, value);
  }

  void store(const Instruction& instruction, const Vector& value) {
    if (const uint32_t mask = result_mask(instruction)) machine_.store(instruction, mask, value);
  }

  void execute_together(const Instruction& first, const Instruction& second) {
    const Vector first_value = compute(first);
    s_.move_to(second.offset);
    const Vector second_value = compute(second);
    store(first, first_value);
    store(second, second_value);
  }

  void follow(uint32_t at) {
    using enum Opcode;
    const Instruction& instruction = code_[at];
    switch (instruction.opcode) {
      case If:
      case IfCompare: open({.test = test_of(instruction, 0)}); break;
      case Else: open_.back().then = end_part(); break;
      case EndIf: close_branch(); break;
      case Loop:
      case Rep: open_loop(at); break;
      case EndLoop:
      case EndRep: close_loop(); break;
      case Break: leave_if({}, s_.jump(StmtKind::Break)); break;
      case BreakCompare:
      case BreakP: leave_if(test_of(instruction, 0), s_.jump(StmtKind::Break)); break;
      case Call:
      case Callnz: call(instruction); break;
      case TexKill: kill(instruction); break;
      case TexDepth: write_depth(machine_, machine_.fetch(instruction.operands[0]).components); break;
      default: break;
    }
  }

  ExprId test_of(const Instruction& instruction, uint32_t operand) {
    const Source left = machine_.fetch(instruction.operands[operand]);
    if (!instruction.compares()) return machine_.read(left, 0);
    const Source right = machine_.fetch(instruction.operands[operand + 1]);
    return s_.binary(comparison_of(instruction), {machine_.read(left, 0), machine_.read(right, 0)});
  }

  void open(OpenBlock block) {
    values_.settle();
    block.opened_at = values_.now();
    block.outer = std::exchange(s_.statements, {});
    open_.push_back(block);
  }

  StmtId end_part() {
    values_.settle();
    values_.forget_written_after(open_.back().opened_at);
    return s_.block(std::exchange(s_.statements, {}));
  }

  void close(StmtId statement) {
    s_.statements = open_.back().outer;
    open_.pop_back();
    s_.add(statement);
  }

  void close_branch() {
    const StmtId last = end_part();
    const OpenBlock& block = open_.back();
    close(block.then ? s_.if_then(block.test, block.then, last) : s_.if_then(block.test, last));
  }

  // An iteration may read what the one before it wrote.
  void forget_loops_writes(uint32_t at) {
    using enum Opcode;
    for (uint32_t depth = 1; depth > 0;) {
      const Instruction& instruction = code_[++at];
      const Opcode opcode = instruction.opcode;
      const Operand& destination = instruction.operands[0];
      if (opcode == Loop || opcode == Rep) ++depth;
      if (opcode == EndLoop || opcode == EndRep) --depth;
      if (opcode == Call || opcode == Callnz || (instruction.writes_register() && destination.is_indexed())) {
        return values_.forget_all();
      }
      if (!instruction.writes_register()) continue;
      values_.forget(slot_of(destination.bank, destination.number),
                     is_scalar_output(destination) ? 1 : destination.mask);
    }
  }

  void open_loop(uint32_t at) {
    const Instruction& instruction = code_[at];
    // A count, a start and a step, which no swizzle changes.
    const Source terms{machine_.uniforms.read(Bank::Int, instruction.operands[instruction.operand_count - 1].number)};
    const NameId iteration = s_.fresh_name();
    const auto is_below = [&](auto make) { return s_.binary(Op::Less, {s_.name(iteration), make()}); };
    const auto is_counted = [&] { return is_below([&] { return machine_.read(terms, 0); }); };
    const Component& count = terms.components[0];
    const bool is_bounded = count.kind == Component::Kind::Literal && Scalar{count.number}.as_int() <= kMaxIterations;
    open({.test = is_bounded ? is_counted()
                             : s_.binary(Op::And, {is_counted(), is_below([&] { return s_.integer(kMaxIterations); })}),
          .counter = iteration});
    forget_loops_writes(at);
    if (instruction.opcode == Opcode::Rep) return;
    const ExprId counter = s_.binary(
        Op::Add, {machine_.read(terms, 1), s_.binary(Op::Multiply, {s_.name(iteration), machine_.read(terms, 2)})});
    s_.add(s_.variable(kInt, machine_.counter, counter));
  }

  void close_loop() {
    const StmtId body = end_part();
    close(s_.counting_loop(open_.back().counter, open_.back().test, body));
  }

  // With no test, always.
  void leave_if(ExprId test, StmtId statement) {
    values_.settle();
    s_.add(test ? s_.if_then(test, statement) : statement);
  }

  NameId name_of_routine(const Routine& routine) { return s_.intern('l' + std::to_string(routine.label)); }

  void call(const Instruction& instruction) {
    const Routine& callee =
        machine_.summary.routines[machine_.summary.routine_by_label[instruction.operands[0].number]];
    const ExprId test = instruction.opcode == Opcode::Callnz ? test_of(instruction, 1) : ExprId{};
    const ExprId function = s_.callee(name_of_routine(callee));
    leave_if(test, s_.expression(callee.reads_callers_counter ? s_.call({function, s_.name(machine_.counter)})
                                                              : s_.call({function})));
    values_.forget_all();
  }

  void define_subroutine(const Routine& routine, StmtList body) {
    const NameId name = name_of_routine(routine);
    s_.add(s_.globals, routine.reads_callers_counter ? s_.function(kVoid, name, {{kInt, machine_.counter}}, body)
                                                     : s_.function(kVoid, name, {}, body));
  }

  // The reference tests x, y and z. From ps_2_0 on devices follow the mask, and compiled `clip` relies on that.
  void kill(const Instruction& instruction) {
    const Operand& operand = instruction.operands[0];
    const Lanes lanes = kPs1.has(machine_.profile) ? Lanes::first(3) : Lanes::of_mask(operand.mask);
    if (lanes.count == 0) return;
    const Source tested = kPs11To13.has(machine_.profile) ? Source{machine_.ports.read(operand.bank, operand.number)}
                                                          : machine_.fetch(operand);
    const Source predicate = instruction.is_predicated() ? machine_.fetch(instruction.predicate) : Source{};
    const bool is_one_test = !instruction.is_predicated() && is_replicated(tested.components, lanes);
    ExprId test{};
    for (const uint8_t lane : is_one_test ? Lanes::one(lanes.lanes[0]) : lanes) {
      ExprId fails = s_.binary(Op::Less, {machine_.read(tested, lane), s_.number(0)});
      if (instruction.is_predicated()) fails = s_.binary(Op::And, {fails, machine_.read(predicate, lane)});
      test = test ? s_.binary(Op::Or, {test, fails}) : fails;
    }
    s_.add(s_.if_then(test,
                      killed_ ? s_.assignment({s_.name(killed_), s_.constant(Base::Bool, std::array{Scalar::of(true)})})
                              : s_.jump(StmtKind::Discard)));
  }

  void end_main() {
    machine_.ports.write_outputs();
    if (!killed_) return;
    const ExprId test = s_.name(killed_);
    s_.add(s_.if_then(test, s_.jump(StmtKind::Discard)));
  }

  Machine& machine_;
  Syntax& s_;
  Values& values_ = machine_.values;
  const std::vector<Instruction>& code_;
  std::vector<OpenBlock> open_;
  NameId killed_{};  // if the discard waits for the end of `main`
};

}  // namespace

std::optional<Translated> translate_program(Machine& machine, Diagnostics& diagnostics) {
  return Routines(machine).translate(diagnostics);
}

}  // namespace glvet::d3d9
