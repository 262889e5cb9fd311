#include "d3d9/ports.h"

#include "d3d9/disassembler.h"
#include "d3d9/port_tags.h"

namespace glvet::d3d9 {
namespace {

constexpr Lanes kAllLanes = Lanes::first(4);

std::string usage_name(const Port& port) {
  return std::string(kUsageNames[static_cast<size_t>(port.usage)]) + std::to_string(port.usage_index);
}

// What an output has where the shader gives it nothing.
Vector default_output() { return {{{}, {}, {}, Component::literal(1)}}; }

}  // namespace

Ports::Ports(Syntax& syntax, Values& values, Uniforms& uniforms, Profile profile, const Summary& summary,
             const BytecodeOptions& options)
    : syntax_(syntax), values_(values), uniforms_(uniforms), profile_(profile), summary_(summary), options_(options) {
  for (const Port& port : summary.outputs) values.write(slot_of(port.bank, port.number), port.mask, default_output());
}

Vector Ports::declare_input(const Port& port) {
  const NameId name = syntax_.intern(std::string(kVs.has(profile_) ? kVertexInputTag : "") + usage_name(port));
  syntax_.add(syntax_.globals, port.is_centroid
                                   ? syntax_.global({known_name("centroid"), known_name("in")}, kVec4, name)
                                   : syntax_.global({known_name("in")}, kVec4, name));
  values_.mention(name);
  if (port.usage != Usage::Color || kVs.has(profile_) || profile_ == Ps30) return vector_of(name);
  const NameId clamped = syntax_.intern(register_name(profile_, port.bank, port.number));
  values_.define_on_entry(
      kVec4, clamped,
      syntax_.call({syntax_.callee(known_name("clamp")), syntax_.name(name), syntax_.number(0), syntax_.number(1)}));
  return vector_of(clamped);
}

Vector Ports::read_ports(Bank bank, uint32_t number) {
  if (kPs1.has(profile_)) {
    return declare_input({bank == Bank::Input ? Usage::Color : Usage::TexCoord, static_cast<uint8_t>(number), bank,
                          static_cast<uint16_t>(number), kFullMask, false, 0});
  }
  std::optional<Vector> vector;
  for (const Port& port : summary_.inputs) {
    if (port.bank != bank || port.number != number) continue;
    // The first usage also supplies the components that none declares.
    const Vector declared = declare_input(port);
    if (!vector) vector = declared;
    for (const uint8_t lane : Lanes::of_mask(port.mask)) (*vector)[lane] = declared[lane];
  }
  return vector.value_or(Vector{});
}

Vector Ports::read_pixel(uint32_t number) {
  Syntax& s = syntax_;
  const NameId name = s.intern(register_name(profile_, Bank::Pixel, number));
  if (number == 1) {
    values_.define_on_entry(kFloat, name, s.select({s.name(known_name("gl_FrontFacing")), s.number(1), s.number(-1)}));
    return vector_of(name, Base::Float, 1);
  }
  const Vector window = vector_of(known_name("gl_FragCoord"));
  const auto coordinate = [&](uint32_t lane) {
    if (lane == 0) return values_.gather(window, Lanes::one(0));
    const auto y = [&] { return values_.gather(window, Lanes::one(1)); };
    const auto state = [&](State which) { return values_.gather(uniforms_.state(which), Lanes::one(0)); };
    return s.select({state(State::FlipY), y(), s.binary(Op::Subtract, {state(State::TargetHeight), y()})});
  };
  const Lanes xy = Lanes::first(2);
  const ExprId centre = options_.flip_y ? s.by_lane(Base::Float, xy, coordinate) : values_.gather(window, xy);
  values_.define_on_entry(kVec2, name, s.binary(Op::Subtract, {centre, s.number(0.5F)}));
  Vector position = vector_of(name, Base::Float, 2);
  position[2] = position[3] = {};
  return position;
}

Vector Ports::read(Bank bank, uint32_t number) {
  std::optional<Vector>& input = inputs_[number + (bank == Bank::Input ? 0 : bank == Bank::Texture ? 16 : 24)];
  if (!input) input = bank == Bank::Pixel ? read_pixel(number) : read_ports(bank, number);
  return *input;
}

NameId Ports::indexed_reader() { return indexed_reader_ = syntax_.intern_literal("inputAt"); }

void Ports::define_indexed_reader() {
  if (!indexed_reader_) return;
  Syntax& s = syntax_;
  const NameId index = s.intern_literal("index");
  StmtList body{};
  for (uint32_t number = 0; number < register_count(profile_, Bank::Input); ++number) {
    const Vector input = read(Bank::Input, number);
    if (input[0].kind == Component::Kind::Literal) continue;
    const ExprId test = s.binary(Op::Equal, {s.name(index), s.integer(static_cast<int32_t>(number))});
    s.add(body, s.if_then(test, s.jump(StmtKind::Return, values_.gather(input, kAllLanes))));
  }
  s.add(body, s.jump(StmtKind::Return, values_.gather({}, kAllLanes)));
  s.add(s.globals, s.function(kVec4, indexed_reader_, {{kInt, index}}, body));
}

Vector Ports::adjusted_position(Vector position) {
  Syntax& s = syntax_;
  const auto lane = [&](uint32_t which) { return values_.gather(position, Lanes::one(which)); };
  const auto change = [&](uint32_t which, ExprId value) { position[which] = values_.define(Lanes::one(0), value)[0]; };
  // Direct3D 9 samples a pixel at its top left corner, and OpenGL at its centre. Half a pixel is 1 / size.
  for (uint32_t axis = 0; axis < 2 && options_.half_pixel_offset; ++axis) {
    const Vector size = uniforms_.state(State::ViewportSize);
    change(axis, s.binary(axis == 0 ? Op::Add : Op::Subtract,
                          {lane(axis), s.binary(Op::Divide, {lane(3), values_.gather(size, Lanes::one(axis))})}));
  }
  if (options_.flip_y) {
    change(1, s.select({values_.gather(uniforms_.state(State::FlipY), Lanes::one(0)), s.unary(Op::Negate, lane(1)),
                        lane(1)}));
  }
  if (options_.depth_from_zero) {
    change(2, s.binary(Op::Subtract, {s.binary(Op::Multiply, {s.number(2), lane(2)}), lane(3)}));
  }
  return position;
}

void Ports::write_output(const Port& port) {
  Syntax& s = syntax_;
  s.move_to(port.offset);
  const Lanes declared = Lanes::of_mask(port.mask);
  Vector value = default_output();
  for (const uint8_t lane : declared) value[lane] = values_.read(slot_of(port.bank, port.number))[lane];
  const auto assign = [&](NameId name, Lanes lanes) {
    s.add(s.assignment({s.name(name), values_.gather(value, lanes)}));
  };

  const bool is_vertex = kVs.has(profile_);
  if (port.usage == Usage::Position && port.usage_index == 0) {
    value = adjusted_position(value);
    return assign(known_name("gl_Position"), kAllLanes);
  }
  if (port.usage == Usage::PointSize && port.usage_index == 0) {
    return assign(known_name("gl_PointSize"), Lanes::one(declared.lanes[0]));
  }
  if (port.usage == Usage::Depth && !is_vertex) return assign(known_name("gl_FragDepth"), Lanes::one(0));

  const NameId name = s.intern(std::string(is_vertex ? "" : kPixelOutputTag) + usage_name(port));
  s.add(s.globals,
        is_vertex ? s.global({known_name("out")}, kVec4, name) : s.located_output(kVec4, name, port.usage_index));
  if (!is_vertex || profile_ == Vs30 || port.usage == Usage::TexCoord) return assign(name, kAllLanes);
  // Colours and fog are clamped before they are interpolated.
  s.add(s.assignment({s.name(name), s.call({s.callee(known_name("clamp")), values_.gather(value, kAllLanes),
                                            s.number(0), s.number(1)})}));
}

void Ports::write_outputs() {
  for (const Port& port : summary_.outputs) write_output(port);
  if (!depth_) return;
  syntax_.add(syntax_.assignment({syntax_.name(known_name("gl_FragDepth")), values_.gather(*depth_, Lanes::one(0))}));
}

}  // namespace glvet::d3d9
