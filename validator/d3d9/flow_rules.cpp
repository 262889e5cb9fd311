// Blocks nest, calls go forward to subroutines that exist, and aL is read only where a loop gives it a value.
#include <algorithm>
#include <utility>

#include "d3d9/rules.h"

namespace glvet::d3d9 {
namespace {

// Of those that test a constant, and apart from them of the others.
constexpr uint32_t kMaxNestedBranches = 24;
constexpr uint16_t kNoRoutine = UINT16_MAX;

struct CallSite {
  const Instruction* instruction;
  uint32_t loops;    // around it, in its own routine
  bool has_counter;  // one of them is a `loop`
};

struct OpenConstruct {
  const Instruction* start;
  bool has_else = false;
};

struct Body {
  Routine routine;
  std::vector<CallSite> calls{};
  const Instruction* counter_read = nullptr;  // the first that no loop of its own covers, a call included
  uint32_t loop_depth = 0;                    // of the deepest, through calls
  uint32_t call_depth = 0;
};

class FlowRules {
 public:
  FlowRules(const Program& program, Summary& summary, Diagnostics& diagnostics)
      : program_(program), summary_(summary), diagnostics_(diagnostics), max_depth_(program.profile == Vs20 ? 1 : 4) {}

  bool run() {
    if (!read_bodies()) return false;
    summary_.routine_by_label.resize(body_by_label_.size());
    // Calls go forward, so this takes each body after those that it calls.
    for (size_t index = bodies_.size(); index-- > 0;) {
      if (!follow_calls(index)) return false;
    }
    return bodies_[0].counter_read == nullptr || fail(*bodies_[0].counter_read, Diag::NoLoopCounter);
  }

 private:
  bool fail(const Instruction& instruction, Diag kind, DiagArgs args = {}) {
    return refuse(diagnostics_, instruction, kind, args);
  }
  bool fail_depth(const Instruction& instruction, std::string_view what, uint32_t most) {
    return fail(instruction, Diag::FlowTooDeep, {name_of(program_.profile), what, int64_t{most}});
  }

  bool read_bodies() {
    bodies_.push_back({});
    bool has_returned = false;
    for (uint32_t at = 0; at < program_.code.size(); ++at) {
      const Instruction& instruction = program_.code[at];
      const bool is_label = instruction.opcode == Opcode::Label;
      if (is_label != has_returned) {
        return fail(instruction, Diag::UnbalancedFlow,
                    {is_label ? "a label must follow a ret" : "only a label can follow a ret"});
      }
      has_returned = instruction.opcode == Opcode::Ret;
      if (!(is_label ? start_body(instruction, at + 1) : has_returned ? end_body(at) : follow(instruction)))
        return false;
    }
    if (has_returned) return true;
    if (bodies_.size() == 1) return end_body(static_cast<uint32_t>(program_.code.size()));
    return fail(program_.code[bodies_.back().routine.first - 1], Diag::UnbalancedFlow, {"the subroutine has no ret"});
  }

  bool start_body(const Instruction& instruction, uint32_t first) {
    const uint16_t label = instruction.operands[0].number;
    if (label >= body_by_label_.size()) body_by_label_.resize(label + 1U, kNoRoutine);
    if (body_by_label_[label] != kNoRoutine) return fail(instruction, Diag::BadLabel, {"defined twice"});
    body_by_label_[label] = static_cast<uint16_t>(bodies_.size());
    bodies_.push_back({.routine = {.first = first, .label = label}});
    return true;
  }

  bool end_body(uint32_t end) {
    bodies_.back().routine.end = end;
    return open_.empty() || fail(*open_.back().start, Diag::UnbalancedFlow, {"the block is never closed"});
  }

  bool is_open(Opcode opcode) const { return !open_.empty() && open_.back().start->opcode == opcode; }
  bool is_in_branch() const { return is_open(Opcode::If) || is_open(Opcode::IfCompare); }
  uint32_t& branches_like(const Instruction& branch) {
    return branches_[branch.operands[0].bank == Bank::Bool ? 0 : 1];
  }

  bool fail_match(const Instruction& instruction) {
    return fail(instruction, Diag::UnbalancedFlow, {"this does not match the innermost open block"});
  }

  bool close(const Instruction& instruction, bool matches) {
    if (!matches) return fail_match(instruction);
    open_.pop_back();
    return true;
  }

  bool follow(const Instruction& instruction) {
    using enum Opcode;
    Body& body = bodies_.back();
    for (uint32_t at = 0; at < instruction.operand_count && counters_ == 0 && body.counter_read == nullptr; ++at) {
      if (instruction.operands[at].index_bank == Bank::Counter) body.counter_read = &instruction;
    }
    switch (instruction.opcode) {
      case If:
      case IfCompare:
        open_.push_back({&instruction});
        return ++branches_like(instruction) <= kMaxNestedBranches ||
               fail_depth(instruction, "branches", kMaxNestedBranches);
      case Else: return (is_in_branch() && !std::exchange(open_.back().has_else, true)) || fail_match(instruction);
      case EndIf:
        if (is_in_branch()) --branches_like(*open_.back().start);
        return close(instruction, is_in_branch());
      case Loop: ++counters_; [[fallthrough]];
      case Rep:
        open_.push_back({&instruction});
        body.loop_depth = std::max(body.loop_depth, ++loops_);
        return loops_ <= max_depth_ || fail_depth(instruction, "loops", max_depth_);
      case EndLoop: --counters_; [[fallthrough]];
      case EndRep: --loops_; return close(instruction, is_open(instruction.opcode == EndLoop ? Loop : Rep));
      case Break:
      case BreakCompare:
      case BreakP: return loops_ > 0 || fail(instruction, Diag::UnbalancedFlow, {"there is no loop to leave"});
      case Call:
      case Callnz: body.calls.push_back({&instruction, loops_, counters_ > 0}); return true;
      default: return true;
    }
  }

  bool follow_calls(size_t index) {
    Body& body = bodies_[index];
    for (const CallSite& call : body.calls) {
      const Instruction& instruction = *call.instruction;
      const uint16_t label = instruction.operands[0].number;
      if (label >= body_by_label_.size() || body_by_label_[label] == kNoRoutine) {
        return fail(instruction, Diag::BadLabel, {"never defined"});
      }
      if (body_by_label_[label] <= index) return fail(instruction, Diag::BackwardCall);
      const Body& callee = bodies_[body_by_label_[label]];
      body.call_depth = std::max(body.call_depth, callee.call_depth + 1);
      body.loop_depth = std::max(body.loop_depth, callee.loop_depth + call.loops);
      if (body.call_depth > max_depth_) return fail_depth(instruction, "calls", max_depth_);
      if (body.loop_depth > max_depth_) return fail_depth(instruction, "loops", max_depth_);
      if (!call.has_counter && body.counter_read == nullptr) body.counter_read = callee.counter_read;
    }
    body.routine.reads_callers_counter = body.counter_read != nullptr;
    if (index > 0) summary_.routine_by_label[body.routine.label] = static_cast<uint16_t>(summary_.routines.size());
    summary_.routines.push_back(body.routine);
    return true;
  }

  const Program& program_;
  Summary& summary_;
  Diagnostics& diagnostics_;
  uint32_t max_depth_;  // of loops, and of calls
  std::vector<Body> bodies_;
  std::vector<uint16_t> body_by_label_;
  std::vector<OpenConstruct> open_;
  std::array<uint32_t, 2> branches_{};
  uint32_t loops_ = 0;
  uint32_t counters_ = 0;
};

}  // namespace

bool check_flow(const Program& program, Summary& summary, Diagnostics& diagnostics) {
  return FlowRules(program, summary, diagnostics).run();
}

}  // namespace glvet::d3d9
