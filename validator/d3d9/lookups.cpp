// The instructions that sample a texture, and ps_1_x's others that work on texture coordinates.
#include <utility>

#include "d3d9/machine.h"

namespace glvet::d3d9 {
namespace {

class Lookup {
 public:
  Lookup(Machine& machine, const Instruction& instruction)
      : machine_(machine), s_(machine.syntax), instruction_(instruction), stage_(instruction.operands[0].number) {
    if (instruction.operand_count > 1) source_ = machine.fetch(instruction.operands[1]);
  }

  Vector compute(Lanes lanes) {
    using enum Opcode;
    switch (instruction_.opcode) {
      case TexLd:
      case TexLdl:
      case TexLdd: return by_sampler_operand();
      case Tex: return sample(coordinates(stage_));
      case TexLdByStage: return sample(source_);
      case TexCrd: return machine_.copy(source_, lanes);
      case TexCoord: return clamped_coordinates();
      case TexBem: return sample_bumped();
      case TexBemL: return lit_by_luminance(sample_bumped());
      case TexReg2Ar: return sample_by_color({2, {3, 0}});
      case TexReg2Gb: return sample_by_color({2, {1, 2}});
      case TexReg2Rgb: return sample_by_color(Lanes::first(3));
      case TexDp3: return row();
      case TexM3x2Pad:
      case TexM3x3Pad: return add_row();
      case TexM3x3: return last_row();
      case TexM3x2Depth: return write_depth(machine_, last_row());
      case TexM3x3Spec: return sample_reflected(machine_.fetch(instruction_.operands[2]));
      case TexM3x3VSpec: return sample_reflected(eye_from_coordinates());
      default: return sample({last_row()});
    }
  }

 private:
  Source coordinates(uint32_t stage) { return {machine_.ports.read(Bank::Texture, stage)}; }
  SamplerShape shape_of(uint32_t sampler) const { return keyword_type(machine_.uniforms.sampler_type(sampler)).shape; }
  Lanes lanes_of(uint32_t sampler) const { return Lanes::first(shape_of(sampler) == SamplerShape::Flat ? 2 : 3); }
  ExprId sampler_name(uint32_t sampler) { return s_.name(machine_.uniforms.sampler(sampler)); }
  Vector define(ExprId color) { return machine_.values.define(Lanes::first(4), color); }

  Vector sample(uint32_t sampler, const Source& place) {
    return define(
        s_.call({s_.callee(known_name("texture")), sampler_name(sampler), machine_.read(place, lanes_of(sampler))}));
  }
  Vector sample(const Source& place) { return sample(stage_, place); }

  // The last component of the coordinates is the level, or the bias.
  Vector sample_with_level(NameId function, uint32_t sampler) {
    return define(s_.call({s_.callee(function), sampler_name(sampler), machine_.read(source_, lanes_of(sampler)),
                           machine_.read(source_, 3)}));
  }

  Vector sample_with_gradients(uint32_t sampler) {
    const Source across = machine_.fetch(instruction_.operands[3]);
    const Source down = machine_.fetch(instruction_.operands[4]);
    const Lanes lanes = lanes_of(sampler);
    return define(s_.call({s_.callee(known_name("textureGrad")), sampler_name(sampler), machine_.read(source_, lanes),
                           machine_.read(across, lanes), machine_.read(down, lanes)}));
  }

  Vector sample_projected(uint32_t sampler) {
    if (shape_of(sampler) == SamplerShape::Cube) {
      const Lanes xyz = Lanes::first(3);
      return sample(sampler, {machine_.values.define(xyz, s_.binary(Op::Divide, {machine_.read(source_, xyz),
                                                                                 machine_.read(source_, 3)}))});
    }
    const Lanes lanes = shape_of(sampler) == SamplerShape::Flat ? Lanes{3, {0, 1, 3}} : Lanes::first(4);
    return define(
        s_.call({s_.callee(known_name("textureProj")), sampler_name(sampler), machine_.read(source_, lanes)}));
  }

  Vector by_sampler_operand() {
    const Operand& sampler = instruction_.operands[2];
    const Vector color = instruction_.opcode == Opcode::TexLdl
                             ? sample_with_level(known_name("textureLod"), sampler.number)
                         : instruction_.opcode == Opcode::TexLdd ? sample_with_gradients(sampler.number)
                         : instruction_.control == kProjected    ? sample_projected(sampler.number)
                         : instruction_.control == kBiased ? sample_with_level(known_name("texture"), sampler.number)
                                                           : sample(sampler.number, source_);
    return {color[sampler.lane(0)], color[sampler.lane(1)], color[sampler.lane(2)], color[sampler.lane(3)]};
  }

  Vector clamped_coordinates() {
    const Source place = coordinates(stage_);
    const Lanes xyz = Lanes::first(3);
    Vector color = machine_.values.define(
        xyz, s_.call({s_.callee(known_name("clamp")), machine_.read(place, xyz), s_.number(0), s_.number(1)}));
    color[3] = Component::literal(1);
    return color;
  }

  Vector sample_bumped() {
    const Source place = coordinates(stage_);
    Vector moved = bumped(machine_, stage_, place, source_);
    moved[2] = place.components[2];
    return sample({moved});
  }

  Vector lit_by_luminance(const Vector& color) {
    const Source terms{machine_.uniforms.state(State::BumpLuminance, stage_)};
    return define(
        s_.binary(Op::Multiply,
                  {machine_.read({color}, Lanes::first(4)),
                   s_.binary(Op::Add, {s_.binary(Op::Multiply, {machine_.read(source_, 2), machine_.read(terms, 0)}),
                                       machine_.read(terms, 1)})}));
  }

  Vector sample_by_color(Lanes channels) {
    const Vector color = machine_.copy(source_, Lanes::first(4));
    Vector place{};
    for (uint32_t at = 0; at < channels.count; ++at) place[at] = color[channels.lanes[at]];
    return sample({place});
  }

  Vector row() {
    const Source place = coordinates(stage_);
    return machine_.define_scalar(machine_.dot(place, source_, 3));
  }

  Vector add_row() {
    const Vector product = row();
    machine_.matrix_rows[machine_.matrix_row_count++] = product[0];
    return product;
  }

  // The products of all the matrix's rows, then zeros, and a w of 1.
  Vector last_row() {
    add_row();
    machine_.matrix_row_count = 0;
    machine_.matrix_rows[3] = Component::literal(1);
    return std::exchange(machine_.matrix_rows, {});
  }

  Source eye_from_coordinates() {
    Source eye;
    for (uint32_t lane = 0; lane < 3; ++lane) eye.components[lane] = coordinates(stage_ - 2 + lane).components[3];
    return eye;
  }

  // 2 (N.E / N.N) N - E, which has the opposite sign to GLSL's `reflect` and needs no unit normal.
  Vector sample_reflected(const Source& eye) {
    const Source normal{last_row()};
    const Lanes xyz = Lanes::first(3);
    const ExprId share =
        s_.binary(Op::Multiply, {s_.binary(Op::Multiply, {s_.number(2), machine_.dot(normal, eye, 3)}),
                                 s_.call({machine_.helpers.callee(Helper::Rcp), machine_.dot(normal, normal, 3)})});
    const ExprId along = s_.binary(Op::Multiply, {share, machine_.read(normal, xyz)});
    return sample({machine_.values.define(xyz, s_.binary(Op::Subtract, {along, machine_.read(eye, xyz)}))});
  }

  Machine& machine_;
  Syntax& s_;
  const Instruction& instruction_;
  uint32_t stage_;
  Source source_;
};

}  // namespace

Vector write_depth(Machine& machine, const Vector& terms) {
  const Vector depth = machine.define_scalar(machine.syntax.call(
      {machine.helpers.callee(Helper::Quotient), machine.read({terms}, 0), machine.read({terms}, 1)}));
  machine.ports.write_depth(depth);
  return depth;
}

Vector compute_lookup(Machine& machine, const Instruction& instruction, Lanes lanes) {
  return Lookup(machine, instruction).compute(lanes);
}

}  // namespace glvet::d3d9
