// The instructions that compute from their sources alone.
#include <algorithm>

#include "d3d9/machine.h"

namespace glvet::d3d9 {
namespace {

class Arithmetic {
 public:
  Arithmetic(Machine& machine, const Instruction& instruction, Lanes lanes)
      : machine_(machine), s_(machine.syntax), instruction_(instruction), lanes_(lanes) {
    for (uint32_t at = 1; at < instruction.operand_count && instruction.role(at) == Role::Value; ++at) {
      sources_[source_count_++] = machine.fetch(instruction.operands[at]);
    }
  }

  Vector compute() {
    using enum Opcode;
    switch (instruction_.opcode) {
      case Rcp: return scalar_helper(Helper::Rcp);
      case Rsq: return scalar_helper(Helper::Rsq);
      case Log:
      case LogP: return scalar_helper(Helper::Log);
      case Exp:
      case ExpP: return machine_.define_scalar(of_scalar(known_name("exp2")));
      case Pow: return machine_.define_scalar(s_.call({machine_.helpers.callee(Helper::Pow), scalar(0), scalar(1)}));
      case Dp3: return dot_product(3);
      case Dp4: return dot_product(4);
      case Dp2Add:
        return machine_.define_scalar(s_.binary(Op::Add, {machine_.dot(sources_[0], sources_[1], 2), scalar(2)}));
      case M4x4:
      case M4x3:
      case M3x4:
      case M3x3:
      case M3x2: return matrix_product();
      case Nrm: return define(normalized());
      case Crs: return define(cross_product());
      case Lit: return by_lane([this](uint32_t lane) { return lighting(lane); });
      case Dst: return by_lane([this](uint32_t lane) { return distances(lane); });
      case ExpInParts: return by_lane([this](uint32_t lane) { return exponent_part(lane); });
      case SinCos:
      case SinCosBySeries:
        return by_lane([this](uint32_t lane) { return of_scalar(lane == 0 ? known_name("cos") : known_name("sin")); });
      case Bem: return bumped(machine_, instruction_.operands[0].number, sources_[0], sources_[1]);
      default: return componentwise();
    }
  }

 private:
  Vector componentwise() {
    using enum Opcode;
    // What is the same in every lane is computed once.
    const auto is_same = [this](const Source& source) { return is_replicated(source.components, lanes_); };
    if (std::all_of(sources_.begin(), sources_.begin() + source_count_, is_same)) lanes_.count = 1;
    switch (instruction_.opcode) {
      case Mov:
        if (instruction_.operands[0].bank != Bank::Address) return machine_.copy(sources_[0], lanes_);
        // The reference says to round, but vs_1_1's devices round down, and shaders were written for those.
        return as_address([this] { return whole(0); });
      case Mova: return as_address([this] { return s_.binary(Op::Add, {whole(0), s_.number(0.5F)}); });
      case Add: return define(sum(Op::Add));
      case Sub: return define(sum(Op::Subtract));
      case Mul: return define(product());
      case Mad: return define(multiply_add());
      case Min: return define(s_.call({s_.callee(known_name("min")), whole(0), narrow(1)}));
      case Max: return define(s_.call({s_.callee(known_name("max")), whole(0), narrow(1)}));
      case Lrp: return define(s_.call({s_.callee(known_name("mix")), whole(2), whole(1), narrow(0)}));
      case Slt: return define(s_.call({s_.callee(vector_type(Base::Float, lanes_.count)), comparison(Op::Less)}));
      case Sge:
        return define(s_.call({s_.callee(vector_type(Base::Float, lanes_.count)), comparison(Op::GreaterEqual)}));
      case Setp: return machine_.values.define(lanes_, comparison(comparison_of(instruction_)), Base::Bool);
      case Cmp: return choice(Op::GreaterEqual, 0);
      case Cnd: return choice(Op::Greater, 0.5F);
      case Frc: return define(of_whole(known_name("fract")));
      case Abs: return define(of_whole(known_name("abs")));
      case Sgn: return define(of_whole(known_name("sign")));
      case Dsx: return define(of_whole(known_name("dFdx")));
      default: return vertical_derivative();
    }
  }

  ExprId whole(size_t source) { return machine_.read(sources_[source], lanes_); }
  ExprId narrow(size_t source) { return machine_.read_narrowly(sources_[source], lanes_); }
  ExprId scalar(size_t source) { return machine_.read_scalar(sources_[source]); }
  ExprId part(size_t source, uint32_t lane) { return machine_.read(sources_[source], lane); }
  ExprId of_whole(NameId function) { return s_.call({s_.callee(function), whole(0)}); }
  ExprId of_scalar(NameId function) { return s_.call({s_.callee(function), scalar(0)}); }

  Vector define(ExprId value) { return machine_.values.define(lanes_, value); }
  template <typename Make>
  Vector by_lane(Make make) {
    return define(s_.by_lane(Base::Float, lanes_, make));
  }
  Vector scalar_helper(Helper helper) {
    return machine_.define_scalar(s_.call({machine_.helpers.callee(helper), scalar(0)}));
  }

  // Takes a source's minus sign away, for the operator before it to carry.
  bool take_sign(size_t source) {
    auto& [components, modifier] = sources_[source];
    const bool is_negated = modifier == Modifier::Negate || modifier == Modifier::NegatedAbs;
    if (is_negated) modifier = modifier == Modifier::Negate ? Modifier::None : Modifier::Abs;
    const Component first = components[lanes_.lanes[0]];
    const bool is_negative = modifier == Modifier::None && first.kind == Component::Kind::Literal &&
                             Scalar{first.number}.as_float() < 0 && is_replicated(components, lanes_);
    if (is_negative) components.fill(Component::literal(-Scalar{first.number}.as_float()));
    return is_negated != is_negative;
  }

  ExprId sum(Op op) {
    if (take_sign(1)) op = op == Op::Add ? Op::Subtract : Op::Add;
    if (op == Op::Add && take_sign(0)) return s_.binary(Op::Subtract, {narrow(1), narrow(0)});
    return s_.binary(op, {narrow(0), narrow(1)});
  }

  ExprId product() { return s_.binary(Op::Multiply, {narrow(0), narrow(1)}); }

  ExprId multiply_add() {
    const Op op = take_sign(2) ? Op::Subtract : Op::Add;
    return s_.binary(op, {product(), narrow(2)});
  }

  template <typename Make>
  Vector as_address(Make make) {
    const ExprId rounded =
        s_.call({s_.callee(vector_type(Base::Int, lanes_.count)), s_.call({s_.callee(known_name("floor")), make()})});
    return machine_.values.define(lanes_, rounded, Base::Int);
  }

  ExprId comparison(Op op) {
    if (lanes_.count == 1) return s_.binary(op, {whole(0), whole(1)});
    // In the order of the operators, from Op::Less.
    constexpr std::array kFunctions = {known_name("lessThan"),      known_name("greaterThan"),
                                       known_name("lessThanEqual"), known_name("greaterThanEqual"),
                                       known_name("equal"),         known_name("notEqual")};
    return s_.call(
        {s_.callee(kFunctions[static_cast<size_t>(op) - static_cast<size_t>(Op::Less)]), whole(0), whole(1)});
  }

  // A blend would let an infinity through from the side that is not chosen, and GLSL 1.20 has no `mix` that selects.
  Vector choice(Op op, float threshold) {
    const auto choose = [&](Lanes lanes) {
      return s_.select({s_.binary(op, {part(0, lanes.lanes[0]), s_.number(threshold)}),
                        machine_.read(sources_[1], lanes), machine_.read(sources_[2], lanes)});
    };
    if (is_replicated(sources_[0].components, lanes_)) return define(choose(lanes_));
    return by_lane([&](uint32_t lane) { return choose(Lanes::one(lane)); });
  }

  // Direct3D's y grows downwards, which is OpenGL's way only in a flipped image.
  Vector vertical_derivative() {
    const Vector upwards = define(of_whole(known_name("dFdy")));
    if (!machine_.options.flip_y) return upwards;
    return define(s_.select({machine_.read({machine_.uniforms.state(State::FlipY)}, 0),
                             machine_.read({upwards}, lanes_), machine_.read({upwards, Modifier::Negate}, lanes_)}));
  }

  // The rows of a matrix each read the same vector, which is then put together once.
  void join(size_t source, uint32_t width) {
    sources_[source].components = machine_.values.joined(sources_[source].components, width);
  }

  Vector dot_product(uint32_t width) {
    join(0, width);
    join(1, width);
    return machine_.define_scalar(machine_.dot(sources_[0], sources_[1], width));
  }

  Vector matrix_product() {
    join(0, instruction_.matrix_columns());
    std::array<Source, 4> rows;
    for (const uint8_t lane : lanes_) rows[lane] = machine_.fetch(instruction_.operands[2], lane);
    return by_lane([&](uint32_t lane) { return machine_.dot(sources_[0], rows[lane], instruction_.matrix_columns()); });
  }

  ExprId normalized() {
    join(0, lanes_.end()[-1] == 3 ? 4 : 3);
    return s_.binary(
        Op::Multiply,
        {whole(0), s_.call({machine_.helpers.callee(Helper::Rsq), machine_.dot(sources_[0], sources_[0], 3)})});
  }

  ExprId cross_product() {
    const Lanes xyz = Lanes::first(3);
    const ExprId all =
        s_.call({s_.callee(known_name("cross")), machine_.read(sources_[0], xyz), machine_.read(sources_[1], xyz)});
    return lanes_.count == 3 ? all : s_.swizzle(all, lanes_);
  }

  ExprId lighting(uint32_t lane) {
    // The largest number in 8.8 fixed point.
    constexpr float kMaxPower = 127.9961F;
    const auto is_positive = [this](uint32_t which) { return s_.binary(Op::Greater, {part(0, which), s_.number(0)}); };
    if (lane == 1) return s_.call({s_.callee(known_name("max")), part(0, 0), s_.number(0)});
    if (lane != 2) return s_.number(1);
    return s_.select(
        {s_.binary(Op::And, {is_positive(0), is_positive(1)}),
         s_.call({machine_.helpers.callee(Helper::Pow), part(0, 1),
                  s_.call({s_.callee(known_name("clamp")), part(0, 3), s_.number(-kMaxPower), s_.number(kMaxPower)})}),
         s_.number(0)});
  }

  ExprId distances(uint32_t lane) {
    if (lane == 0) return s_.number(1);
    return lane == 1 ? s_.binary(Op::Multiply, {part(0, 1), part(1, 1)}) : part(lane - 2, lane);
  }

  ExprId exponent_part(uint32_t lane) {
    if (lane == 0) return s_.call({s_.callee(known_name("exp2")), of_scalar(known_name("floor"))});
    return lane == 3 ? s_.number(1) : of_scalar(lane == 1 ? known_name("fract") : known_name("exp2"));
  }

  Machine& machine_;
  Syntax& s_;
  const Instruction& instruction_;
  Lanes lanes_;
  std::array<Source, 3> sources_;
  size_t source_count_ = 0;
};

}  // namespace

Vector bumped(Machine& machine, uint32_t stage, const Source& coordinates, const Source& offsets) {
  Syntax& s = machine.syntax;
  const Source matrix{machine.uniforms.state(State::BumpMatrix, stage)};
  const auto term = [&](uint32_t row) {
    return s.binary(Op::Multiply, {machine.read(matrix, Lanes::of_mask(3U << (2 * row))), machine.read(offsets, row)});
  };
  const Lanes xy = Lanes::first(2);
  return machine.values.define(
      xy, s.binary(Op::Add, {s.binary(Op::Add, {machine.read(coordinates, xy), term(0)}), term(1)}));
}

Vector compute_arithmetic(Machine& machine, const Instruction& instruction, Lanes lanes) {
  return Arithmetic(machine, instruction, lanes).compute();
}

}  // namespace glvet::d3d9
