// What a shader shares with the host and with the other stage.
#include "writer.h"

namespace glvet::fuzz {

Writer::Text Writer::directives() {
  Text text = es300_ ? "#version 300 es\n" : "";
  for (const ExtensionInfo& extension : kExtensions) {
    if (exact_ || !extension.specs.has(spec_) || !extension.exists_in(es300_ ? Version::Es300 : Version::Es100))
      continue;
    if (!choose_.one_in(5)) continue;
    extensions_.add(extension.id);
    text += join({"#extension ", extension.directive, " : enable\n"});
  }
  for (TypeId type = {1}; type.index < kEsTypeCount; ++type.index) {
    const Type& facts = keyword_type(type);
    const bool in_es100 = facts.sampled == Base::Float && !facts.shadow &&
                          (facts.shape == SamplerShape::Flat || facts.shape == SamplerShape::Cube);
    if (type != kFloat && type != kInt && !(facts.is_sampler() && (in_es100 || (es300_ && !exact_)))) continue;
    text += join({"precision ", !exact_ && choose_.one_in(3) ? "mediump " : "highp ", type_keyword(type), ";\n"});
  }
  return text;
}

void Writer::declare_uniform() {
  const GlslType type = uniform_type();
  const Text name = new_name("u");
  const bool has_initializer = is_desktop() && is_value(type) && choose_.one_in(3);
  line({"uniform ", precision(type), type.declare(name), has_initializer ? " = " + literal(type) : "", ";"});
  add_symbol({name, type, Role::ReadOnly});
}

void Writer::declare_block() {
  const auto layout = [this] { return choose_.one_of({"", "", "layout(row_major) ", "layout(column_major) "}); };
  Record& record = all_records_.emplace_back(Record{new_name("B"), {}, true});
  line({choose_.one_in(2) ? "layout(std140) " : layout(), "uniform ", record.name, " {"});
  for (uint32_t count = choose_.between(1, 4); count > 0; --count) {
    const Member& member = record.members.emplace_back(Member{new_name("b"), plain_type()});
    line({"  ", layout(), precision(member.type), member.type.declare(member.name), ";"});
  }
  if (choose_.one_in(2)) {
    for (const Member& member : record.members) add_symbol({member.name, member.type, Role::ReadOnly, false, true});
    return line({"};"});
  }
  const Text name = new_name("u");
  const uint32_t length = choose_.below(3);
  line({"} ", name, length == 0 ? "" : join({"[", std::to_string(length), "]"}), ";"});
  add_symbol({name, GlslType(record).array(length), Role::ReadOnly, false, true});
}

Writer::Varying Writer::plan_varying() {
  const Base base = es300_ ? choose_.one_of<Base>({Base::Float, Base::Float, Base::Int, Base::Uint}) : Base::Float;
  GlslType type = vector_of(base);
  if (!exact_ && base == Base::Float && choose_.one_in(4)) type = any_matrix();
  if (!exact_ && choose_.one_in(4)) type.length = choose_.between(1, 2);
  Text qualifiers;
  if (es300_) {
    const std::string_view linear = extensions_.has(Extension::NoPerspective) ? "noperspective " : "smooth ";
    const std::string_view sampling = extensions_.has(Extension::MultisampleInterpolation) ? "sample " : "centroid ";
    qualifiers = join(
        {base != Base::Float ? "flat " : choose_.one_of({"", "flat ", linear}), choose_.one_in(4) ? sampling : ""});
    if (!exact_ && choose_.one_in(6)) {
      line({"struct ", new_name("V"), " { ", type.element().declare("inner"), "; };"});
      type = GlslType(all_records_.emplace_back(Record{"V" + std::to_string(names_), {{"inner", type.element()}}}));
    }
  } else if (!exact_ && choose_.one_in(5)) {
    qualifiers = "invariant ";
  }
  return {qualifiers, {new_name("v"), type}, is_desktop() && es300_ && choose_.one_in(2) ? new_name("I") : ""};
}

void Writer::declare_varying(const Varying& varying) {
  const auto& [name, type] = varying.member;
  const bool is_output = stage_ == Stage::Vertex;
  const std::string_view invariant = es300_ && !is_desktop() && is_output && choose_.one_in(6) ? "invariant " : "";
  if (!varying.block.empty()) line({is_output ? "out " : "in ", varying.block, " {"});
  line({invariant, varying.qualifiers,
        !es300_     ? "varying "
        : is_output ? "out "
                    : "in ",
        precision(type), type.declare(name), ";"});
  if (!varying.block.empty()) line({"};"});
  if (!exact_) return add_symbol({name, type, is_output ? Role::Output : Role::Interpolated});
  // Interpolating between equal values may still round.
  if (!is_output)
    add_symbol({type.facts().is_integer() ? name : join({"floor(", name, " + 0.5)"}), type, Role::ReadOnly});
}

void Writer::declare_attributes() {
  const std::string_view storage = es300_ ? "in " : "attribute ";
  line({storage, "vec4 position;"});
  for (uint32_t count = choose_.below(3); count > 0; --count) {
    const Base base = es300_ && !exact_ ? choose_.one_of<Base>({Base::Float, Base::Int, Base::Uint}) : Base::Float;
    const GlslType type = !exact_ && choose_.one_in(4) ? any_matrix() : vector_of(base);
    const Text name = new_name("a");
    const Text layout =
        es300_ && !exact_ && choose_.one_in(3) ? join({"layout(location = ", std::to_string(4 * count), ") "}) : "";
    line({layout, storage, precision(type), type.declare(name), ";"});
    add_symbol({name, type, Role::ReadOnly});
  }
}

void Writer::declare_outputs() {
  if (exact_) return line({"out vec4 color;"});
  const uint32_t count = choose_.between(1, 3);
  const bool dual_source = count == 2 && extensions_.has(Extension::BlendFuncExtended);
  for (uint32_t at = 0; at < count; ++at) {
    GlslType type = vector_of(choose_.one_of<Base>({Base::Float, Base::Int, Base::Uint}));
    if (!dual_source && choose_.one_in(4)) type.length = 2;
    const Text place = dual_source ? "0, index = " + std::to_string(at) : std::to_string(2 * at);
    const Text name = new_name("o");
    line({count > 1 || choose_.one_in(2) ? join({"layout(location = ", place, ") "}) : "", "out ", precision(type),
          type.declare(name), ";"});
    add_symbol({name, type, Role::Output, true});
  }
}

void Writer::add_builtin_variables() {
  // A shader writes either the colours that are arrays or those that are not.
  const bool colors_are_arrays = choose_.one_in(2);
  for (const BuiltinVariableInfo& row : kBuiltinVariables) {
    if (!is_available(row.availability)) continue;
    const Text name(kKnownNames[row.name.index]);
    const bool is_array = row.sizing != Sizing::NotArray;
    const bool is_output = row.storage == Storage::Output;
    if (is_output && stage_ == Stage::Fragment && row.type == vector_type(Base::Float, 4) &&
        is_array != colors_are_arrays)
      continue;
    if (row.type == TypeId{}) {
      add_symbol({name + ".diff", kFloat, Role::ReadOnly});
    } else if (row.sizing == Sizing::ByShader) {
      line({is_output ? "out" : "in", " highp float ", name, "[2];"});
      add_symbol({name, GlslType(kFloat).array(2), is_output ? Role::Output : Role::ReadOnly});
    } else if (row.storage != Storage::Const) {
      const bool has_many = name == "gl_FragData" && extensions_.has(Extension::DrawBuffers) &&
                            !extensions_.has(Extension::BlendFuncExtended);
      add_symbol({name, GlslType(row.type).array(has_many ? info(Limit::DrawBuffers).desktop : is_array),
                  is_output ? Role::Output : Role::ReadOnly, is_array && !has_many});
    }
  }
}

}  // namespace glvet::fuzz
