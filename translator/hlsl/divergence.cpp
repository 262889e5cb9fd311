// Runs the shader on one bit for each component of each variable: whether it may differ between the pixels that reach
// this point together.
#include "hlsl/divergence.h"

#include <algorithm>

#include "typing.h"

namespace glvet::hlsl {
namespace {

constexpr uint64_t kMaxFollowedSteps = 1U << 22;
constexpr uint32_t kMaxFollowedDepth = 600;

// The sign bit stands for all the components from the 64th on, so that a shift to the right spreads it.
using Mask = int64_t;
constexpr uint32_t kLastBit = 63;
// Each variable's mask, by its slot. One that is past the end is 0.
using State = std::vector<Mask>;

Mask whole(const Type& type) {
  return type.components > kLastBit ? -1 : static_cast<Mask>((uint64_t{1} << type.components) - 1);
}
Mask moved_up(Mask mask, uint32_t count) {
  return static_cast<Mask>(static_cast<uint64_t>(mask) << std::min(count, kLastBit));
}

class DivergenceFinder {
 public:
  DivergenceFinder(const Shader& shader, const std::vector<bool>& is_wanted)
      : tree_(shader.tree), is_wanted_(is_wanted) {}

  std::optional<Divergence> run(FunctionId main) {
    run_body(main);
    tree_.work.spend(steps_);
    return has_given_up() ? std::nullopt : std::optional(std::move(found_));
  }

 private:
  enum class Kind : uint8_t { Function, Loop, Iteration, Switch, Branch };
  // A stretch of code at whose end the pixels that entered it are together again.
  struct Region {
    Kind kind;
    StmtId loop;
    size_t first_write;
    std::optional<size_t> parted_at{};  // only some of the pixels made the writes from this one on
    State exits{};                      // of the jumps to its end
  };

  bool has_given_up() const { return steps_ > kMaxFollowedSteps; }
  bool enter() {
    steps_ += ++depth_ > kMaxFollowedDepth ? kMaxFollowedSteps : 1;
    return !has_given_up();
  }

  // A variable's key is its index, and a function's result follows the last variable.
  uint32_t slot_of(uint32_t key) {
    if (slots_[key] == 0) slots_[key] = ++slot_count_;
    if (state_.size() <= slots_[key]) state_.resize(slots_[key] + 1);
    return slots_[key];
  }
  uint32_t result_key(FunctionId id) const { return tree_.variables.size() + id.index; }
  Mask read(uint32_t key) { return state_[slot_of(key)]; }
  void write(uint32_t key, Mask value, Mask which) {
    const uint32_t slot = slot_of(key);
    state_[slot] = (state_[slot] & ~which) | (value & which);
    writes_.emplace_back(slot, which);
  }

  bool merge(State& into, const State& from) {
    steps_ += from.size() / 4;
    into.resize(std::max(into.size(), from.size()));
    Mask added = 0;
    for (size_t slot = 0; slot < from.size(); ++slot)
      added |= ~std::exchange(into[slot], into[slot] | from[slot]) & from[slot];
    return added != 0;
  }

  void open(Kind kind, bool is_parted = false, StmtId loop = {}) {
    regions_.push_back({kind, loop, writes_.size()});
    if (is_parted) part(regions_.back(), writes_.size());
  }

  void part(Region& region, size_t at) {
    region.parted_at = region.loop ? region.first_write : std::min(at, region.parted_at.value_or(at));
    if (region.loop) found_.loops.emplace(context_, region.loop.index);
  }

  void close() {
    const Region& region = regions_.back();
    merge(state_, region.exits);
    if (region.parted_at) state_.resize(slot_count_ + 1);
    for (size_t at = region.parted_at.value_or(writes_.size()); at < writes_.size(); ++at, ++steps_) {
      state_[writes_[at].first] |= writes_[at].second;
    }
    regions_.pop_back();
  }

  // If only some pixels jump, they are parted from the rest in each region that they leave from there outwards.
  void jump(Kind target, Kind other_target) {
    std::optional<size_t> parted_at;
    for (auto region = regions_.rbegin();; ++region, ++steps_) {
      if (parted_at) part(*region, *parted_at);
      parted_at = region->parted_at;
      if (region->kind != target && region->kind != other_target) continue;
      merge(region->exits, std::exchange(state_, {}));
      return;
    }
  }

  void run_body(FunctionId id) {
    const FunctionId caller = std::exchange(function_, id);
    open(Kind::Function);
    run(tree_[id].body);
    close();
    function_ = caller;
  }

  void run(StmtId id) {
    const Stmt& stmt = tree_[id];
    if (id && enter()) stmt.is_loop() ? run_loop(id) : run_other(stmt, evaluate(stmt.expr));
    if (id) --depth_;
  }

  void run_other(const Stmt& stmt, Mask value) {
    switch (stmt.kind) {
      case StmtKind::Declare: return write(stmt.payload, value, -1);
      case StmtKind::Break: return jump(Kind::Loop, Kind::Switch);
      case StmtKind::Continue: return jump(Kind::Iteration, Kind::Iteration);
      case StmtKind::Return: write(result_key(function_), value, -1); return jump(Kind::Function, Kind::Function);
      case StmtKind::If:
      case StmtKind::Switch: {
        open(stmt.kind == StmtKind::If ? Kind::Branch : Kind::Switch, value != 0);
        const State before = state_;
        const auto take = [&](StmtId branch) {
          run(branch);
          merge(regions_.back().exits, std::exchange(state_, before));
        };
        if (stmt.kind == StmtKind::If) std::ranges::for_each(std::array{stmt.body, stmt.other}, take);
        for (const StmtId branch : tree_.statements(stmt.kind == StmtKind::Switch ? stmt.body : StmtId{})) {
          if (tree_[branch].kind == StmtKind::Block) take(branch);
        }
        state_.clear();
        return close();
      }
      default:
        for (const StmtId child : tree_.chain(stmt.body)) run(child);
    }
  }

  // Goes round until a round shows nothing new.
  void run_loop(StmtId id) {
    const Stmt& loop = tree_[id];
    run(loop.other);
    open(Kind::Loop, false, id);
    const auto test = [&] {
      if (evaluate(loop.expr) != 0) part(regions_.back(), 0);
      if (loop.expr) merge(regions_.back().exits, state_);
    };
    State at_top = state_;
    for (bool is_new = true; is_new && !has_given_up(); state_ = at_top) {
      const bool was_parted = regions_.back().parted_at.has_value();
      if (loop.kind != StmtKind::DoWhile) test();
      open(Kind::Iteration);
      run(loop.body);
      close();
      evaluate(loop.step);
      if (loop.kind == StmtKind::DoWhile) test();
      is_new = merge(at_top, state_) || regions_.back().parted_at.has_value() != was_parted;
    }
    state_.clear();
    close();
  }

  // Where a field, or an element with a constant index, starts among its whole's components.
  std::optional<uint32_t> start_of(const Expr& step) const {
    if (step.kind == ExprKind::Field) return tree_.types.field_of(tree_[step.first].type, step.payload).start;
    const ExprId index = tree_[step.first].next;
    if (step.kind != ExprKind::Index || tree_[index].kind != ExprKind::Constant) return std::nullopt;
    return std::min(tree_.scalar_of(index).bits, kLastBit) * std::min(tree_[step.type].components, kLastBit);
  }

  Mask evaluate(ExprId id) {
    if (!id) return 0;
    const Mask value = enter() ? value_of(tree_[id], id) & whole(tree_.type_of(id)) : 0;
    --depth_;
    return value;
  }

  Mask value_of(const Expr& expr, ExprId id) {
    if (expr.kind == ExprKind::Variable)
      return tree_[expr.variable()].storage == Storage::Input ? -1 : read(expr.payload);
    if (expr.kind == ExprKind::Call) return call(expr, id);
    if (const auto start = start_of(expr)) return evaluate(expr.first) >> std::min(*start, kLastBit);
    const Type& type = tree_[expr.type];
    const bool is_componentwise = type.columns == 1 && expr.kind >= ExprKind::Unary && expr.kind <= ExprKind::Assign;
    Mask value = 0;
    uint32_t filled = 0;
    for (const ExprId operand : tree_.operands(id)) {
      const bool is_overwritten = expr.kind == ExprKind::Assign && expr.op == Op::None && operand == expr.first;
      const Mask part = is_overwritten ? 0 : evaluate(operand);
      const Type& part_type = tree_.type_of(operand);
      if (expr.kind == ExprKind::Swizzle) {
        for (uint32_t at = 0; at < type.rows; ++at) value |= (part >> expr.component(at) & 1) << at;
      } else if (expr.kind == ExprKind::Construct && tree_[expr.first].next) {
        value |= moved_up(filled + part_type.components > kLastBit && part != 0 ? -1 : part, filled);
        filled = std::min(filled + std::min(part_type.components, kLastBit), kLastBit);
      } else {
        const bool keeps_places =
            expr.kind == ExprKind::Assign ? expr.op == Op::None : is_componentwise && operand_fits(expr);
        value |= keeps_places || part == 0 ? part : -1;
      }
    }
    if (has_own_effect(expr)) store(expr.kind == ExprKind::Assign ? expr.first : tree_[expr.first].next, value, -1);
    return value;
  }

  bool operand_fits(const Expr& expr) const {
    const ExprId second = tree_[expr.first].next;
    return tree_[expr.first].type == expr.type && (!second || tree_[second].type == expr.type);
  }

  // Sets the components `which` of a place.
  void store(ExprId place, Mask value, Mask which) {
    const Expr& step = tree_[place];
    which &= whole(tree_[step.type]);
    if (step.kind == ExprKind::Variable) return write(step.payload, value, which);
    if (step.kind == ExprKind::Swizzle) {
      for (uint32_t at = 0; at < tree_[step.type].rows; ++at) {
        if ((which >> at & 1) != 0) store(step.first, -(value >> at & 1), Mask{1} << step.component(at));
      }
      return;
    }
    const std::optional<uint32_t> start = start_of(step);
    if (start && uint64_t{*start} + tree_[step.type].components <= kLastBit) {
      return store(step.first, moved_up(value, *start), moved_up(which, *start));
    }
    // It is not known which bits stand for the place, so none is cleared.
    const bool varies = (value & which) != 0 || (!start && evaluate(tree_[step.first].next) != 0);
    store(step.first, varies ? -1 : evaluate(step.first), moved_up(-1, start.value_or(0)));
  }

  Mask call(const Expr& expr, ExprId id) {
    std::vector<Mask> arguments;
    for (const ExprId argument : tree_.operands(id)) arguments.push_back(evaluate(argument));
    size_t position = 0;
    for (const VariableId parameter : tree_.parameters(expr.function()))
      write(parameter.index, arguments[position++], -1);

    const uint32_t caller = context_;
    const auto fresh = static_cast<uint32_t>(found_.contexts.size() + 1);
    context_ =
        is_wanted_[expr.payload] ? found_.contexts.try_emplace({caller, id.index}, fresh).first->second : UINT32_MAX;
    steps_ += 16;
    run_body(expr.function());
    context_ = caller;

    ExprId argument = expr.first;
    for (const VariableId parameter : tree_.parameters(expr.function())) {
      if (tree_[parameter].is_copied_out()) store(argument, read(parameter.index), -1);
      argument = tree_[argument].next;
    }
    return read(result_key(expr.function()));
  }

  const Tree& tree_;
  const std::vector<bool>& is_wanted_;
  Divergence found_;
  std::vector<uint32_t> slots_ = std::vector<uint32_t>(tree_.variables.size() + tree_.functions.size());
  uint32_t slot_count_ = 0;
  State state_;
  std::vector<std::pair<uint32_t, Mask>> writes_;
  std::vector<Region> regions_;
  FunctionId function_{};
  uint32_t context_ = 0;
  uint32_t depth_ = 0;
  uint64_t steps_ = 0;
};

}  // namespace

std::optional<Divergence> find_divergence(const Shader& shader, const std::vector<bool>& is_wanted) {
  return DivergenceFinder(shader, is_wanted).run(shader.functions.back());
}

}  // namespace glvet::hlsl
