#include "d3d9/machine.h"

#include <algorithm>
#include <cmath>

namespace glvet::d3d9 {

uint32_t result_mask(const Instruction& instruction) {
  using enum Opcode;
  const Opcode opcode = instruction.opcode;
  const uint32_t width = opcode >= M4x4 && opcode <= M3x2                                ? instruction.matrix_rows()
                         : opcode == Crs                                                 ? 3
                         : opcode == SinCos || opcode == SinCosBySeries || opcode == Bem ? 2
                                                                                         : 4;
  return instruction.operands[0].mask & ((1U << width) - 1);
}

Op comparison_of(const Instruction& instruction) {
  using enum Op;
  return std::array{Greater, Equal, GreaterEqual, Less, NotEqual, LessEqual}[instruction.control - 1U];
}

ExprId Machine::index_of(const Operand& operand, uint32_t row) {
  const ExprId index = operand.index_bank == Bank::Counter
                           ? syntax.name(counter)
                           : values.gather(values.read(slot_of(Bank::Address, 0)), Lanes::one(operand.index_lane));
  const auto base = static_cast<int32_t>(operand.number + row);
  return base == 0 ? index : syntax.binary(Op::Add, {index, syntax.integer(base)});
}

Vector Machine::whole_register(const Operand& operand, uint32_t row) {
  using enum Bank;
  const Bank bank = operand.bank;
  if (operand.is_indexed()) {
    const NameId reader = bank == Float ? uniforms.indexed_reader() : ports.indexed_reader();
    return values.define(Lanes::first(4), syntax.call({syntax.callee(reader), index_of(operand, row)}));
  }
  const uint32_t number = operand.number + row;
  if (bank == Float || bank == Int || bank == Bool) return uniforms.read(bank, number);
  const bool is_input = bank == Input || bank == Pixel || (bank == Texture && !kPs11To13.has(profile));
  return is_input ? ports.read(bank, number) : values.read(slot_of(bank, number));
}

// Only x and y are defined afterwards.
Vector Machine::divided(const Vector& vector, uint32_t divisor) {
  const Lanes xy = Lanes::first(2);
  Vector result = values.define(xy, syntax.by_lane(Base::Float, xy, [&](uint32_t lane) {
    return syntax.call({helpers.callee(Helper::Quotient), read({vector}, lane), read({vector}, divisor)});
  }));
  result[2] = result[3] = Component::literal(1);
  return result;
}

Source Machine::fetch(const Operand& operand, uint32_t row) {
  const Vector whole = whole_register(operand, row);
  Source source{.modifier = operand.modifier};
  for (uint32_t lane = 0; lane < 4; ++lane) source.components[lane] = whole[operand.lane(lane)];
  if (source.modifier != Modifier::DivideByZ && source.modifier != Modifier::DivideByW) return source;
  return {divided(source.components, source.modifier == Modifier::DivideByZ ? 2 : 3)};
}

ExprId Machine::read(const Source& source, Lanes lanes) {
  using enum Modifier;
  Syntax& s = syntax;
  const auto plain = [&] { return values.gather(source.components, lanes); };
  const auto doubled = [&] { return s.binary(Op::Multiply, {plain(), s.number(2)}); };
  const auto magnitude = [&] { return s.call({s.callee(known_name("abs")), plain()}); };
  switch (source.modifier) {
    case Negate: return s.unary(Op::Negate, plain());
    case Bias: return s.binary(Op::Subtract, {plain(), s.number(0.5F)});
    case NegatedBias: return s.binary(Op::Subtract, {s.number(0.5F), plain()});
    case Signed: return s.binary(Op::Subtract, {doubled(), s.number(1)});
    case NegatedSigned: return s.binary(Op::Subtract, {s.number(1), doubled()});
    case Complement: return s.binary(Op::Subtract, {s.number(1), plain()});
    case Double: return doubled();
    case NegatedDouble: return s.unary(Op::Negate, doubled());
    case Abs: return magnitude();
    case NegatedAbs: return s.unary(Op::Negate, magnitude());
    // A condition is read one lane at a time.
    case Not: return s.unary(Op::Not, plain());
    default: return plain();
  }
}

Vector Machine::copy(const Source& source, Lanes lanes) {
  const auto is_home = [&](uint8_t lane) { return source.components[lane].kind == Component::Kind::Home; };
  if (source.modifier == Modifier::None && std::ranges::none_of(lanes, is_home)) return source.components;
  if (is_replicated(source.components, lanes)) lanes.count = 1;
  return values.define(lanes, read(source, lanes));
}

Vector Machine::finish_result(const Instruction& instruction, uint32_t mask, Vector value) {
  Syntax& s = syntax;
  const Operand& destination = instruction.operands[0];
  Lanes lanes = Lanes::of_mask(mask);
  if (is_replicated(value, lanes)) lanes.count = 1;
  if (destination.shift != 0) {
    value = values.define(
        lanes, s.binary(Op::Multiply, {read({value}, lanes), s.number(std::ldexp(1.0F, destination.shift))}));
  }
  if ((destination.flags & kSaturate) != 0) {
    value =
        values.define(lanes, s.call({s.callee(known_name("clamp")), read({value}, lanes), s.number(0), s.number(1)}));
  }
  return value;
}

// `chosen(lane)` makes the test for whether a lane takes its new value.
template <typename Test>
void Machine::store_where(Slot slot, uint32_t mask, const Vector& value, Test chosen) {
  const Lanes lanes = Lanes::of_mask(mask);
  const Vector& old = values.read(slot);
  const Base base = old[0].base;
  const ExprId merged = syntax.by_lane(base, lanes, [&](uint32_t lane) {
    return syntax.select({chosen(lane), read({value}, lane), read({old}, lane)});
  });
  values.write(slot, mask, values.define(lanes, merged, base));
}

void Machine::store_indexed(const Instruction& instruction, uint32_t mask, const Vector& value) {
  const Operand& destination = instruction.operands[0];
  const Source predicate = instruction.is_predicated() ? fetch(instruction.predicate) : Source{};
  for (const Port& port : summary.outputs) {
    if ((port.mask & mask) == 0) continue;
    store_where(slot_of(port.bank, port.number), port.mask & mask, value, [&](uint32_t lane) {
      const ExprId is_indexed = syntax.binary(
          Op::Equal, {syntax.name(counter), syntax.integer(int32_t{port.number} - int32_t{destination.number})});
      return instruction.is_predicated() ? syntax.binary(Op::And, {is_indexed, read(predicate, lane)}) : is_indexed;
    });
  }
}

void Machine::store(const Instruction& instruction, uint32_t mask, Vector value) {
  const Operand& destination = instruction.operands[0];
  if (destination.is_indexed()) return store_indexed(instruction, mask, value);
  Source predicate = instruction.is_predicated() ? fetch(instruction.predicate) : Source{};
  if (is_scalar_output(destination)) {
    const uint8_t lane = Lanes::of_mask(mask).lanes[0];
    value[0] = value[lane];
    predicate.components[0] = predicate.components[lane];
    mask = 1;
  }
  const Slot slot = slot_of(destination.bank, destination.number);
  if (!instruction.is_predicated()) return values.write(slot, mask, value);
  store_where(slot, mask, value, [&](uint32_t lane) { return read(predicate, lane); });
}

}  // namespace glvet::d3d9
