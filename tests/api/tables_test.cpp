// The tables of options and fields, and the bindings, through the public headers alone.
#include <algorithm>
#include <cmath>
#include <glvet/glvet.hpp>
#include <set>
#include <string>

#include "catch.h"

namespace tables {

using namespace glvet;

constexpr std::string_view kLooping = R"(attribute vec4 p; uniform vec4 tint; varying vec4 v;
void main() { for (int i = 0; i < N; ++i) v += tint; gl_PointSize = p.x; gl_Position = p; })";
constexpr std::string_view kSampling = R"(precision mediump float; uniform sampler2D map; uniform float k;
varying vec4 v; void main() { gl_FragColor = texture2D(map, v.xy) * k; })";

uint64_t reference_fnv1a(const char* name, size_t length, void* /*context*/) {
  uint64_t hash = 14695981039346656037U;
  for (size_t at = 0; at < length; ++at) hash = (hash ^ static_cast<uint8_t>(name[at])) * 1099511628211U;
  return hash;
}

Program link_for(std::string_view target) {
  Options options;
  options.set_target(target);
  options.set_macro("N", "3");
  Compiler compiler;
  return compiler.link(options, compiler.compile(options, Stage::Vertex, kLooping),
                       compiler.compile(options, Stage::Fragment, kSampling));
}

TEST_CASE("setting by key does what the named setters do") {
  Options named;
  REQUIRE((named.set_target("glsl330") && named.set_macro("N", "3") && named.set_switch("clamp-point-size", true) &&
           named.set_point_size_range(2, 7.5F) && named.set_loop_budget(432) && named.set_name_hash(reference_fnv1a)));
  Options keyed;
  REQUIRE((keyed.set_text("target", "glsl330") && keyed.set_text("defines", "3", "N") &&
           keyed.set_numbers("switches", {1}, "clamp-point-size") && keyed.set_numbers("pointSizeRange", {2, 7.5}) &&
           keyed.set_numbers("loopBudget", {432}) && keyed.set_numbers("hashNames", {1})));
  Compiler compiler;
  const std::string code(compiler.compile(keyed, Stage::Vertex, kLooping).code().value());
  CHECK(code == compiler.compile(named, Stage::Vertex, kLooping).code().value());
  for (const char* part : {"#version 330", "7.5", "432"}) CHECK_THAT(code, Catch::Contains(part));
}

TEST_CASE("setting by key refuses a wrong key, type, shape or range") {
  Options options;
  CHECK_FALSE(options.set_text("colour", "red"));
  CHECK_FALSE(options.set_text("target", "ESSL"));
  CHECK_FALSE(options.set_text("target", "essl", "name"));
  CHECK_FALSE(options.set_text("loopBudget", "5"));
  CHECK_FALSE(options.set_numbers("target", {1}));
  CHECK_FALSE(options.set_numbers("switches", {1}));
  CHECK_FALSE(options.set_numbers("switches", {2}, "optimize"));
  CHECK_FALSE(options.set_numbers("pointSizeRange", {1}));
  CHECK_FALSE(options.set_numbers("pointSizeRange", {1, 1e39}));
  CHECK_FALSE(options.set_numbers("loopBudget", {}));
  CHECK_FALSE(options.set_numbers("loopBudget", {1, 2}));
  for (const double bad : {-1.0, 0.5, 0x1p31, std::nan("")}) CHECK_FALSE(options.set_numbers("loopBudget", {bad}));
  CHECK_FALSE(glvet_options_set_text(nullptr, "target", 6, nullptr, 0, "essl", 4));
  CHECK_FALSE(glvet_options_set_text(options.handle(), nullptr, 6, nullptr, 0, "essl", 4));
  CHECK_FALSE(glvet_options_set_numbers(options.handle(), "loopBudget", 10, nullptr, 0, nullptr, 1));
}

TEST_CASE("each option has a key and a flag of its own, and takes the words that it lists") {
  std::set<std::string_view> spellings;
  for (const Option& row : option_table()) {
    CAPTURE(row.key);
    CHECK((spellings.insert(row.key).second && spellings.insert(row.flag).second));
    if (row.shape == OptionShape::Map && row.type == ValueType::Boolean) CHECK_FALSE(row.off_flag.empty());
    if (row.shape == OptionShape::Map) continue;
    for (const std::string_view choice : row.choices) CHECK(Options().set_text(row.key, choice));
  }
  CHECK(spellings.count("--to") == 1);
  CHECK(glvet_option_text(glvet_option_count(), GLVET_OPTION_KEY, nullptr) == nullptr);
}

TEST_CASE("a limit's value follows the options, and its range is what the setter takes") {
  Options options;
  const auto read = [&](std::string_view name, glvet_limit_key key) {
    return glvet_options_limit(options.handle(), name.data(), name.size(), key);
  };
  options.set_preset("minimum");
  CHECK(read("MAX_VARYING_VECTORS", GLVET_LIMIT_VALUE) == 8);
  options.set_spec(Spec::WebGL2);
  CHECK(read("MAX_VARYING_VECTORS", GLVET_LIMIT_VALUE) == 15);
  CHECK(read("MAX_COLOURS", GLVET_LIMIT_MOST) == 0);
  for (const std::string_view name : catalog(Catalog::Limits)) {
    CAPTURE(name);
    const int64_t least = read(name, GLVET_LIMIT_LEAST);
    const int64_t most = read(name, GLVET_LIMIT_MOST);
    CHECK((options.set_limit(name, least) && options.set_limit(name, most)));
    CHECK_FALSE((options.set_limit(name, least - 1) || options.set_limit(name, most + 1)));
    CHECK(read(name, GLVET_LIMIT_VALUE) == most);
  }
}

TEST_CASE("a switch that is not heeded leaves the code as it is") {
  constexpr std::string_view kBusy = R"(#version 300 es
uniform sampler2D map; uniform int n; in vec4 p; invariant centroid out vec4 v;
void main() { float unset; v = texelFetch(map, ivec2(abs(n)), 0) * atan(p.x, unset); v[n] = float(isnan(p.y)); })";
  Compiler compiler;
  size_t idle_count = 0;
  for (const std::string_view target : catalog(Catalog::Targets)) {
    for (const std::string_view form : {"safety", "minify", "ship"}) {
      for (const std::string_view name : catalog(Catalog::Switches)) {
        Options options;
        REQUIRE((options.set_spec(Spec::WebGL2) && options.set_target(target) && options.set_switch(form, true)));
        if (glvet_options_heeds_switch(options.handle(), name.data(), name.size())) continue;
        const auto code_with = [&](bool on) {
          options.set_switch(name, on);
          return std::string(compiler.compile(options, Stage::Vertex, kBusy).code().value_or(""));
        };
        CAPTURE(target, form, name);
        CHECK(code_with(true) == code_with(false));
        ++idle_count;
      }
    }
  }
  CHECK(idle_count > catalog(Catalog::Switches).size() * 3);
}

TEST_CASE("the table of fields leads to the getters") {
  const Program program = link_for("essl");
  const std::vector<Field> fields = field_table(GLVET_RECORD_LEAF);
  const auto field = [&](std::string_view name) { return *std::ranges::find(fields, name, &Field::name); };
  const Variable attribute = program.variables(List::Attributes).at(0);
  CHECK(attribute.text(field("type").key) == "vec4");
  CHECK(field("precision").words.at(attribute.number(field("precision").key)) == "highp");
  CHECK(field("location").is_optional);
  for (const glvet_record unknown : {-1, 15, 32, 1000}) CHECK(field_table(unknown).empty());
}

TEST_CASE("a program's bindings hold both stages' entries, but no varyings") {
  const Program program = link_for("hlsl");
  REQUIRE(program.binding_model() == BindingModel::ByRegister);
  CHECK_FALSE(program.code_is_binary());
  const std::vector<Binding> uniforms = program.bindings(BindingList::Uniforms);
  REQUIRE(uniforms.size() == 2);
  CHECK((uniforms[0].name() == "tint" && uniforms[0].is_for(Stage::Vertex) && !uniforms[0].is_for(Stage::Fragment)));
  CHECK((uniforms[1].name() == "k" && uniforms[1].type() == "float" && uniforms[1].is_for(Stage::Fragment)));
  const Binding texture = program.bindings(BindingList::Textures).at(0);
  CHECK((texture.name() == "map" && texture.slot() == 0 && texture.sampler_slot() == 0 && texture.location() == -1));
  const std::vector<Binding> inputs = program.bindings(BindingList::Inputs);
  REQUIRE(inputs.size() == 1);
  CHECK((inputs[0].name() == "p" && inputs[0].semantic() == "TEXCOORD" && inputs[0].slot() == -1));
  for (const Binding& output : program.bindings(BindingList::Outputs)) CHECK(output.semantic() == "SV_Target");
  CHECK(glvet_binding_text(program.handle(), GLVET_BINDING_UNIFORMS, 2, GLVET_BINDING_NAME, nullptr) == nullptr);
  CHECK(glvet_binding_count(nullptr, GLVET_BINDING_UNIFORMS) == 0);

  const Program by_name = link_for("glsl330");
  CHECK(by_name.binding_model() == BindingModel::ByName);
  CHECK(by_name.bindings(BindingList::Uniforms).empty());
}

TEST_CASE("SPIR-V is whole words, and each stage's bindings have a set of their own") {
  if (!Options().set_target("spirv")) return;
  const Program program = link_for("spirv");
  REQUIRE(program.binding_model() == BindingModel::BySet);
  CHECK(program.code_is_binary());
  for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
    const std::string_view code = program.code(stage).value();
    CHECK((code.starts_with("\x03\x02\x23\x07") && code.size() % 4 == 0));
    CHECK(code.find('\0') < code.size() - 1);
    const Binding buffer = program.bindings(BindingList::Buffers).at(static_cast<size_t>(stage));
    CHECK((buffer.is_for(stage) && std::cmp_equal(buffer.set(), static_cast<int>(stage)) && buffer.slot() == 0));
  }
  const Binding texture = program.bindings(BindingList::Textures).at(0);
  CHECK((texture.name() == "map" && texture.set() == 1 && texture.slot() == 64 && texture.sampler_slot() == -1));
  const std::vector<Binding> outputs = program.bindings(BindingList::Outputs);
  REQUIRE(outputs.size() == 1);
  CHECK((outputs[0].name() == "gl_FragColor" && outputs[0].location() == 0 && outputs[0].semantic().empty()));
}

}  // namespace tables
