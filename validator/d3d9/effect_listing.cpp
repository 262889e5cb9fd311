// Writes an effect's parameters, techniques and passes as JSON. docs/d3d9.md gives the keys.
#include <cmath>
#include <map>

#include "d3d9/decoder.h"
#include "d3d9/disassembler.h"
#include "d3d9/effect.h"
#include "d3d9/rules.h"
#include "nodes.h"

namespace glvet::d3d9 {
namespace {

// clang-format off
constexpr std::array<std::string_view, 17> kTypeNames = {
  "struct", "bool", "int", "float", "string", "texture", "texture1D", "texture2D", "texture3D", "textureCUBE",
  "sampler", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE", "pixelshader", "vertexshader",
};
// clang-format on

constexpr size_t kMaxListingBytes = size_t{16} << 20;

std::string hlsl_type(const EffectValue& value) {
  std::string name(kTypeNames[static_cast<size_t>(value.type)]);
  if (value.kind == ValueClass::MatrixRows || value.kind == ValueClass::MatrixColumns)
    name += std::to_string(value.rows) + 'x';
  if (value.kind != ValueClass::Scalar && value.columns != 0) name += std::to_string(value.columns);
  return name;
}

class EffectLister {
 public:
  EffectLister(std::string_view bytes, const Effect& effect, Program& program, Diagnostics& diagnostics)
      : bytes_(bytes), effect_(effect), program_(program), diagnostics_(diagnostics) {}

  std::string describe() {
    out_ += '{';
    list("parameters", effect_.parameters, [this](const EffectParameter& parameter) {
      object([&] {
        describe_value(parameter.value);
        annotations(parameter.annotations);
      });
    });
    list("techniques", effect_.techniques, [this](const EffectTechnique& technique) {
      object([&] {
        text("name", technique.name);
        annotations(technique.annotations);
        list("passes", technique.passes, [this](const EffectPass& pass) { object([&] { describe_pass(pass); }); });
      });
    });
    out_ += "}\n";
    return std::move(out_);
  }

 private:
  void separate() {
    if (out_.back() != '{' && out_.back() != '[') out_ += ',';
  }

  void key(std::string_view name) {
    separate();
    out_.append("\"").append(name).append("\":");
  }

  // Every text is printable ASCII already.
  void quoted(std::string_view value) {
    out_ += '"';
    for (const char c : value) out_.append(c == '"' || c == '\\' ? "\\" : "").append(1, c);
    out_ += '"';
  }

  void text(std::string_view name, std::string_view value) {
    key(name);
    quoted(value);
  }

  void number(std::string_view name, uint32_t value) {
    key(name);
    out_ += std::to_string(value);
  }

  template <typename Write>
  void object(Write write) {
    out_ += '{';
    write();
    out_ += '}';
  }

  template <typename Items, typename Write>
  void array(const Items& items, Write write) {
    out_ += '[';
    for (const auto& item : items) {
      if (diagnostics_.has_errors() || refuse_long_listing(out_, diagnostics_)) break;
      separate();
      write(item);
    }
    out_ += ']';
  }

  template <typename Items, typename Write>
  void list(std::string_view name, const Items& items, Write write) {
    key(name);
    array(items, write);
  }

  void inputs(const Preshader& preshader) {
    list("preshaderInputs", preshader.inputs, [this](const std::string& input) { quoted(input); });
  }

  void values(std::string_view name, const std::vector<EffectValue>& all) {
    list(name, all, [this](const EffectValue& value) { object([&] { describe_value(value); }); });
  }

  void annotations(const std::vector<EffectValue>& all) { values("annotations", all); }

  void shader(Extent code) {
    if (code.length == 0) {
      out_ += "null";
      return;
    }
    // Each is decoded once, however many values name it.
    const auto [known, is_new] = shaders_.try_emplace(code.offset, out_.size(), 0);
    auto& [start, length] = known->second;
    if (!is_new) {
      out_ += out_.substr(start, length);
    } else if (Summary summary;
               decode(bytes_, code, program_, diagnostics_) && check_rules(program_, summary, diagnostics_)) {
      object([&] {
        text("profile", name_of(program_.profile));
        number("offset", code.offset);
        number("length", code.length);
        if (program_.preshader) inputs(*program_.preshader);
      });
      length = out_.size() - start;
    }
  }

  void word(const EffectValue& value, uint32_t bits) {
    switch (value.type) {
      case ValueType::Bool: out_ += bits != 0 ? "true" : "false"; break;
      case ValueType::Int: out_ += std::to_string(Scalar{bits}.as_int()); break;
      case ValueType::Float: out_ += std::isfinite(Scalar{bits}.as_float()) ? float_text(bits) : "null"; break;
      case ValueType::String: quoted(text_in(bytes_, effect_.object(bits))); break;
      default: shader(value.is_shader() ? effect_.object(bits) : Extent{});
    }
  }

  void content(const EffectValue& value) {
    if (value.kind == ValueClass::Struct) return values("members", value.members);
    if (value.is_sampler()) {
      return list("states", value.sampler_states, [this](const std::vector<EffectState>& states) {
        array(states, [this](const EffectState& state) { describe_state(state); });
      });
    }
    list("values", value.words, [&](uint32_t bits) { word(value, bits); });
  }

  void describe_value(const EffectValue& value) {
    text("name", value.name);
    text("semantic", value.semantic);
    text("type", hlsl_type(value));
    number("elements", value.elements);
    content(value);
  }

  void describe_state(const EffectState& state) {
    object([&] {
      number("state", state.code);
      number("index", state.index);
      if (const std::optional<Stage> stage = state.shader_stage())
        text("stage", stage == Stage::Vertex ? "vertex" : "fragment");
      if (state.source == StateSource::Own) content(state.value);
      if (state.source == StateSource::Shader)
        list("values", std::array{state.shader}, [this](Extent code) { shader(code); });
      if (state.source == StateSource::Parameter || state.source == StateSource::ArrayElement)
        text("parameter", state.parameter);
      if (state.source == StateSource::Expression || state.source == StateSource::ArrayElement) inputs(state.preshader);
    });
  }

  void describe_pass(const EffectPass& pass) {
    text("name", pass.name);
    annotations(pass.annotations);
    list("states", pass.states, [this](const EffectState& state) { describe_state(state); });
  }

  std::string_view bytes_;
  const Effect& effect_;
  Program& program_;
  Diagnostics& diagnostics_;
  std::map<uint32_t, std::pair<size_t, size_t>> shaders_;  // by offset: where its description stands in `out_`
  std::string out_;
};

}  // namespace

bool refuse_long_listing(std::string_view listing, Diagnostics& diagnostics) {
  if (listing.size() <= kMaxListingBytes) return false;
  diagnostics.report(Diag::BytecodeTooLarge, {}, {int64_t{kMaxListingBytes >> 20}, "MiB to list"});
  return true;
}

std::string describe_effect(std::string_view bytes, const Effect& effect, Program& program, Diagnostics& diagnostics) {
  return EffectLister(bytes, effect, program, diagnostics).describe();
}

}  // namespace glvet::d3d9
