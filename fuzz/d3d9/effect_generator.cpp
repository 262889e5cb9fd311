#include <utility>
#include <vector>

#include "bytecode_generator.h"
#include "d3d9/effect.h"

namespace glvet::fuzz {
namespace {

using d3d9::ValueClass;
using d3d9::ValueType;

class EffectWriter {
 public:
  explicit EffectWriter(Choices& choices) : choose_(choices) {}

  std::string effect() {
    put_token(pool_, 0);  // the empty name
    std::string lists;
    // The passes name the first two.
    add_parameter(lists, "vs", ValueType::VertexShader);
    add_parameter(lists, "ps", ValueType::PixelShader);
    const uint32_t others = choose_.below(4);
    for (uint32_t each = 0; each < others; ++each) add_parameter(lists, choose_.one_of({"a", "b"}), any_type());
    const uint32_t techniques = choose_.one_in(4) ? choose_.below(3) : 1;
    for (uint32_t each = 0; each < techniques; ++each) add_technique(lists, each);

    std::string out;
    if (choose_.one_in(8)) put(out, {0xBCF00BCF, 8});
    put(out, {0xFEFF0901, static_cast<uint32_t>(pool_.size())});
    out += pool_;
    put(out, {parameter_count_, techniques, 0, object_count_});
    out += lists;
    put(out, {stored_count_, resource_count_});
    return out + stored_ + resources_;
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  static void put(std::string& out, std::initializer_list<uint32_t> tokens) {
    for (const uint32_t token : tokens) put_token(out, token);
  }
  static std::string block(std::string data) {
    std::string out;
    put_token(out, static_cast<uint32_t>(data.size()));
    data.resize((data.size() + 3) / 4 * 4);
    return out + data;
  }
  uint32_t pooled(const std::string& data) {
    pool_ += data;
    return static_cast<uint32_t>(pool_.size() - data.size());
  }
  uint32_t name(std::string_view text) { return text.empty() ? 0 : pooled(block(std::string(text) + '\0')); }
  ValueType any_type() { return static_cast<ValueType>(choose_.one_of<uint32_t>({0, 1, 2, 3, 4, 5, 10, 12})); }

  uint32_t add_object(ValueType type) {
    const bool is_shader = type == ValueType::VertexShader || type == ValueType::PixelShader;
    if (!choose_.one_in(8)) {
      put_token(stored_, object_count_);
      stored_ +=
          block(is_shader ? generate_shader(choose_, type == ValueType::VertexShader ? Stage::Vertex : Stage::Fragment)
                          : "a\\\"");
      ++stored_count_;
    }
    return object_count_++;
  }

  void add_resource(std::initializer_list<uint32_t> place, uint32_t use, const std::string& data) {
    put(resources_, place);
    put_token(resources_, use);
    resources_ += block(data);
    ++resource_count_;
  }

  // Appends a type and its content.
  void describe(std::string_view text, ValueType type, uint32_t elements, std::string& about, std::string& content) {
    const bool is_number = type >= ValueType::Bool && type <= ValueType::Float;
    const uint32_t kind =
        is_number ? choose_.below(4)
                  : static_cast<uint32_t>(type == ValueType::Void ? ValueClass::Struct : ValueClass::Object);
    put(about, {static_cast<uint32_t>(type), kind, name(text), 0, elements});
    std::string element;
    if (type == ValueType::Void) {
      put_token(about, 1);
      describe("member", choose_.one_in(4) ? ValueType::Void : ValueType::Float, 0, about, element);
    } else if (is_number) {
      put(about, {2, 1});
      put(element, {choose_.below(2), choose_.one_of<uint32_t>({0x3F800000, 0x7F800000})});
    } else if (type == ValueType::Sampler || type == ValueType::Sampler2D) {
      put(element, {1, 165, 0});
      add_value(element, "", ValueType::Int, 0);
    } else {
      put_token(element, add_object(type));
    }
    for (uint32_t each = 0; each < std::max(elements, 1U); ++each) content += element;
  }

  void add_value(std::string& list, std::string_view text, ValueType type, uint32_t elements) {
    std::string about;
    std::string content;
    describe(text, type, elements, about, content);
    put(list, {pooled(about), pooled(content)});
  }

  void add_parameter(std::string& list, std::string_view text, ValueType type) {
    add_value(list, text, type, choose_.below(3));
    const uint32_t annotations = choose_.below(2);
    put(list, {0, annotations});
    if (annotations > 0) add_value(list, "note", ValueType::String, 0);
    if (type == ValueType::Sampler) add_resource({kNone, parameter_count_, 0, 0}, 0, generate_preshader(choose_));
    ++parameter_count_;
  }

  void add_shader_state(std::string& list, uint32_t technique, uint32_t pass, Stage stage) {
    const auto state = static_cast<uint32_t>(stage);
    const std::string array = stage == Stage::Vertex ? "vs" : "ps";
    const uint32_t use = choose_.below(4);
    put(list, {146 + state, 0});
    add_value(list, "",
              use < 3                  ? ValueType::Int
              : stage == Stage::Vertex ? ValueType::VertexShader
                                       : ValueType::PixelShader,
              0);
    if (use == 3) return;
    add_resource({technique, pass, kNone, state}, use,
                 use == 0   ? generate_shader(choose_, stage)
                 : use == 1 ? array
                            : block(array) + generate_preshader(choose_));
  }

  void add_technique(std::string& list, uint32_t technique) {
    const uint32_t passes = choose_.one_in(4) ? 2 : 1;
    put(list, {name("T"), 0, passes});
    for (uint32_t pass = 0; pass < passes; ++pass) {
      put(list, {name(choose_.one_of({"P", ""})), 0, 3});
      for (const Stage stage : {Stage::Vertex, Stage::Fragment}) add_shader_state(list, technique, pass, stage);
      put(list, {choose_.below(20), 0});
      add_value(list, "", ValueType::Int, 0);
      if (choose_.one_in(2)) add_resource({technique, pass, kNone, 2}, 0, generate_preshader(choose_));
    }
  }

  Choices& choose_;
  std::string pool_;
  std::string stored_;
  std::string resources_;
  uint32_t parameter_count_ = 0;
  uint32_t object_count_ = 1;
  uint32_t stored_count_ = 0;
  uint32_t resource_count_ = 0;
};

}  // namespace

std::string generate_effect(Choices& choose) { return EffectWriter(choose).effect(); }

}  // namespace glvet::fuzz
