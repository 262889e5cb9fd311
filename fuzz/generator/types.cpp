// Picks types, and declares structs.
#include "writer.h"

namespace glvet::fuzz {

Base Writer::any_base() {
  return choose_.one_of<Base>({Base::Float, Base::Int, Base::Bool, Base::Float, es300_ ? Base::Uint : Base::Int});
}

TypeId Writer::vector_of(Base base) { return vector_type(base, choose_.one_of<uint32_t>({1, 2, 3, 4, 1, 4})); }

TypeId Writer::any_matrix() {
  const uint32_t columns = choose_.between(2, 4);
  return matrix_type(columns, es300_ ? choose_.between(2, 4) : columns);
}

TypeId Writer::basic_type() { return choose_.one_in(7) ? any_matrix() : vector_of(any_base()); }

TypeId Writer::sampler() {
  if (is_desktop() && !exact_) return desktop_sampler();
  if (exact_ || !es300_) return sampler_type(choose_.one_in(3) ? SamplerShape::Cube : SamplerShape::Flat, Base::Float);
  return {choose_.between(sampler_type(SamplerShape::Flat, Base::Int).index, kEsTypeCount - 1)};
}

GlslType Writer::plain_type() {
  GlslType type = basic_type();
  if (!records_.empty() && choose_.one_in(5)) {
    const GlslType structure(*choose_.among(records_));
    if (!structure.is_opaque()) type = structure;
  }
  return choose_.one_in(6) ? type.array(choose_.between(1, 4)) : type;
}

GlslType Writer::value_type() {
  const GlslType type = plain_type();
  return is_value(type) ? type : basic_type();
}

GlslType Writer::uniform_type() {
  if (!choose_.one_in(3)) return plain_type();
  const GlslType type = !records_.empty() && choose_.one_in(3) ? GlslType(*records_.back()) : sampler();
  return choose_.one_in(3) ? type.array(choose_.between(1, 2)) : type;
}

Writer::Text Writer::precision(const GlslType& type) {
  if (is_desktop() && !has(version_, Trait::PrecisionQualifiers)) return "";
  if (exact_ || type.record != nullptr || type.facts().base == Base::Bool || type == kVoid) return "";
  return Text(choose_.one_of({"", "", "", "lowp ", "mediump ", "highp "}));
}

// Each struct may hold those before it, and WebGL allows four levels.
Writer::Text Writer::declare_struct(bool with_sampler) {
  Record record{new_name("S"), {}};
  Text text = join({"struct ", record.name, " {"});
  for (uint32_t count = choose_.between(1, 3); count > 0; --count) {
    const GlslType type = with_sampler && count == 1 ? sampler() : records_.size() < 4 ? plain_type() : basic_type();
    record.members.push_back({new_name("m"), type});
    text += join({" ", precision(type), type.declare(record.members.back().name), ";"});
  }
  records_.push_back(&all_records_.emplace_back(std::move(record)));
  return text + " };";
}

}  // namespace glvet::fuzz
