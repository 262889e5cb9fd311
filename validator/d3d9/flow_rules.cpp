// Blocks nest, subroutines exist and never recur, and aL is read only where a loop gives it a value.
#include <algorithm>

#include "d3d9/rules.h"

namespace glvet::d3d9 {
namespace {

// Model 3 allows 24 that test a constant, around or inside 24 that compare.
constexpr uint32_t kMaxNestedBranches = 48;
constexpr uint16_t kNoRoutine = UINT16_MAX;

struct CallSite {
  const Instruction* instruction;
  uint32_t loops;    // around it, in its own routine
  bool has_counter;  // one of them is a `loop`
};

struct Body {
  enum class Visit : uint8_t { Waiting, Running, Done };

  Routine routine;
  std::vector<CallSite> calls{};
  const Instruction* counter_read = nullptr;  // the first that no loop of its own covers, a call included
  uint32_t loop_depth = 0;                    // of the deepest, through calls
  uint32_t call_depth = 0;
  Visit visit{};
};

class FlowRules {
 public:
  FlowRules(const Program& program, Summary& summary, Diagnostics& diagnostics)
      : program_(program), summary_(summary), diagnostics_(diagnostics), max_depth_(program.profile == Vs20 ? 1 : 4) {}

  bool run() {
    if (!read_bodies()) return false;
    // The main program is the first body, and must be the last routine.
    for (size_t index = bodies_.size(); index-- > 0;) {
      if (!visit(bodies_[index], 0)) return false;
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
    return open_.empty() || fail(*open_.back(), Diag::UnbalancedFlow, {"the block is never closed"});
  }

  bool is_open(Opcode opcode) const { return !open_.empty() && open_.back()->opcode == opcode; }

  bool close(const Instruction& instruction, bool matches) {
    if (!matches) return fail(instruction, Diag::UnbalancedFlow, {"this does not match the innermost open block"});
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
      case Else:
        if (!close(instruction, is_open(If) || is_open(IfCompare))) return false;
        [[fallthrough]];
      case If:
      case IfCompare:
        open_.push_back(&instruction);
        return open_.size() - loops_ <= kMaxNestedBranches || fail_depth(instruction, "branches", kMaxNestedBranches);
      case EndIf: return close(instruction, is_open(If) || is_open(IfCompare) || is_open(Else));
      case Loop: ++counters_; [[fallthrough]];
      case Rep:
        open_.push_back(&instruction);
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

  // `depth` counts the calls that led here, which bounds this recursion.
  bool visit(Body& body, uint32_t depth) {
    if (body.visit == Body::Visit::Done) return true;
    body.visit = Body::Visit::Running;
    for (const CallSite& call : body.calls) {
      const Instruction& instruction = *call.instruction;
      const uint16_t label = instruction.operands[0].number;
      if (label >= body_by_label_.size() || body_by_label_[label] == kNoRoutine) {
        return fail(instruction, Diag::BadLabel, {"never defined"});
      }
      Body& callee = bodies_[body_by_label_[label]];
      if (callee.visit == Body::Visit::Running) return fail(instruction, Diag::RecursiveSubroutine);
      if (depth == max_depth_) return fail_depth(instruction, "calls", max_depth_);
      if (!visit(callee, depth + 1)) return false;
      body.call_depth = std::max(body.call_depth, callee.call_depth + 1);
      body.loop_depth = std::max(body.loop_depth, callee.loop_depth + call.loops);
      if (body.call_depth > max_depth_) return fail_depth(instruction, "calls", max_depth_);
      if (body.loop_depth > max_depth_) return fail_depth(instruction, "loops", max_depth_);
      if (!call.has_counter && body.counter_read == nullptr) body.counter_read = callee.counter_read;
    }
    body.visit = Body::Visit::Done;
    body.routine.reads_callers_counter = body.counter_read != nullptr;
    if (&body != bodies_.data()) {
      summary_.routine_by_label.resize(body_by_label_.size());
      summary_.routine_by_label[body.routine.label] = static_cast<uint16_t>(summary_.routines.size());
    }
    summary_.routines.push_back(body.routine);
    return true;
  }

  const Program& program_;
  Summary& summary_;
  Diagnostics& diagnostics_;
  uint32_t max_depth_;  // of loops, and of calls
  std::vector<Body> bodies_;
  std::vector<uint16_t> body_by_label_;
  std::vector<const Instruction*> open_;
  uint32_t loops_ = 0;
  uint32_t counters_ = 0;
};

}  // namespace

bool check_flow(const Program& program, Summary& summary, Diagnostics& diagnostics) {
  return FlowRules(program, summary, diagnostics).run();
}

}  // namespace glvet::d3d9
