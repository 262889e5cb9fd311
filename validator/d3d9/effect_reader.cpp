// An effect is a pool of types, names and values, then lists that point into the pool, then objects and resources.
// Microsoft documents the API's view of it (D3DXPARAMETER_DESC), but not the file.
#include <algorithm>

#include "d3d9/constant_table.h"
#include "d3d9/effect.h"

namespace glvet::d3d9 {
namespace {

constexpr uint32_t kEffectTag = 0xFEFF0901;
// XNA 4 puts a header of its own first, whose second token is its length.
constexpr uint32_t kXnaTag = 0xBCF00BCF;
constexpr uint32_t kNoIndex = UINT32_MAX;
constexpr uint32_t kMaxNesting = 16;
constexpr uint32_t kMaxSide = 4;
// Many lists may point at one part of the pool, so reading is bounded as a multiple of the file's size.
constexpr uint64_t kMaxPasses = 4;

// After a fault it reads zeros, which end every list.
class EffectReader {
 public:
  EffectReader(std::string_view bytes, Diagnostics& diagnostics)
      : bytes_(bytes), diagnostics_(diagnostics), bytes_left_(kMaxPasses * bytes.size()) {}

  std::optional<Effect> read() {
    uint32_t at = 0;
    uint32_t tag = take(at);
    if (tag == kXnaTag) {
      at = take(at);
      tag = take(at);
    }
    if (tag != kEffectTag) fail(at - kTokenBytes, "its header leads to no fx_2_0 tag");
    const uint32_t lists = take(at);
    pool_ = at;
    at = in_pool(lists);

    const uint32_t parameter_count = take(at);
    const uint32_t technique_count = take(at);
    take(at);
    const uint32_t object_count = take(at);
    // Each object's number is stored somewhere.
    if (object_count > bytes_.size() / kTokenBytes) fail(at - kTokenBytes, "it counts more objects than it can hold");
    if (!failed_) effect_.objects.resize(object_count);
    repeat(parameter_count, [&] { effect_.parameters.push_back(read_parameter(at)); });
    repeat(technique_count, [&] { effect_.techniques.push_back(read_technique(at)); });
    const uint32_t stored_count = take(at);
    const uint32_t resource_count = take(at);
    repeat(stored_count, [&] { read_object(at); });
    repeat(resource_count, [&] { read_resource(at); });
    if (failed_) return std::nullopt;
    return std::move(effect_);
  }

 private:
  void fail(uint32_t offset, std::string_view why) {
    const auto place = static_cast<uint32_t>(std::min<size_t>(offset, bytes_.size()));
    if (!failed_) diagnostics_.report(Diag::BadEffect, SourceMap::at(place), {why});
    failed_ = true;
  }

  template <typename Step>
  void repeat(uint64_t count, Step step) {
    for (; count > 0 && !failed_; --count) step();
  }

  bool claim(uint32_t at, uint32_t length) {
    if (uint64_t{at} + length > bytes_.size()) fail(at, "it is cut short, or points outside itself");
    if (length > bytes_left_) fail(at, "its parts overlap");
    if (!failed_) bytes_left_ -= length;
    return !failed_;
  }

  uint32_t take(uint32_t& at) {
    const bool is_there = claim(at, kTokenBytes);
    at += kTokenBytes;
    return is_there ? token_at(bytes_, at - kTokenBytes) : 0;
  }

  uint32_t in_pool(uint32_t offset) const {
    return static_cast<uint32_t>(std::min<uint64_t>(uint64_t{pool_} + offset, bytes_.size()));
  }

  // A length, and then that many bytes, padded to a whole token.
  Extent take_block(uint32_t& at) {
    const uint32_t length = take(at);
    const Extent block{at, length};
    if (!claim(at, length)) return {};
    at += (length + kTokenBytes - 1) / kTokenBytes * kTokenBytes;
    return block;
  }

  std::string take_name(uint32_t& at) {
    uint32_t place = in_pool(take(at));
    return text_in(bytes_, take_block(place));
  }

  EffectValue read_type(uint32_t& at, uint32_t nesting) {
    const uint32_t start = at;
    EffectValue value;
    const uint32_t type = take(at);
    const uint32_t kind = take(at);
    value.type = static_cast<ValueType>(type);
    value.kind = static_cast<ValueClass>(kind);
    value.name = take_name(at);
    value.semantic = take_name(at);
    value.elements = take(at);
    const bool is_known =
        type <= static_cast<uint32_t>(ValueType::VertexShader) && kind <= static_cast<uint32_t>(ValueClass::Struct);
    const bool is_number = value.type >= ValueType::Bool && value.type <= ValueType::Float;
    const bool fits_class = is_number == (value.kind < ValueClass::Object) &&
                            (value.type == ValueType::Void) == (value.kind == ValueClass::Struct);
    if (!is_known || !fits_class) fail(start, "a value has no known type");
    if (nesting > kMaxNesting) fail(start, "its structs nest too deeply");
    if (is_number) {
      value.rows = take(at);
      value.columns = take(at);
      if (value.kind == ValueClass::Vector) std::swap(value.rows, value.columns);
      if (value.rows - 1 >= kMaxSide || value.columns - 1 >= kMaxSide)
        fail(start, "a vector or a matrix has an impossible size");
    } else if (value.kind == ValueClass::Struct) {
      repeat(take(at), [&] { value.members.push_back(read_type(at, nesting + 1)); });
      if (value.members.empty()) fail(start, "a struct has no members");
    }
    return value;
  }

  void read_content(EffectValue& value, uint32_t& at, bool may_be_sampler) {
    if (value.is_sampler() && !may_be_sampler) fail(at, "a sampler's state holds a sampler");
    repeat(std::max(value.elements, 1U), [&] {
      for (EffectValue& member : value.members) read_content(member, at, may_be_sampler);
      if (value.is_sampler()) {
        value.sampler_states.push_back(read_states(take(at), at, false));
      } else if (value.kind == ValueClass::Object) {
        value.words.push_back(take(at));
        if (value.words.back() >= effect_.objects.size()) fail(at - kTokenBytes, "a value names no object");
      }
      repeat(uint64_t{value.rows} * value.columns, [&] { value.words.push_back(take(at)); });
    });
  }

  // The offsets of a type and of its content.
  EffectValue take_value(uint32_t& at, bool may_be_sampler = true) {
    uint32_t type = in_pool(take(at));
    uint32_t content = in_pool(take(at));
    EffectValue value = read_type(type, 0);
    read_content(value, content, may_be_sampler);
    return value;
  }

  std::vector<EffectValue> read_annotations(uint32_t count, uint32_t& at) {
    std::vector<EffectValue> annotations;
    repeat(count, [&] { annotations.push_back(take_value(at)); });
    return annotations;
  }

  std::vector<EffectState> read_states(uint32_t count, uint32_t& at, bool may_be_sampler) {
    std::vector<EffectState> states;
    repeat(count, [&] {
      EffectState& state = states.emplace_back();
      state.offset = at;
      state.code = take(at);
      state.index = take(at);
      state.value = take_value(at, may_be_sampler);
    });
    return states;
  }

  EffectParameter read_parameter(uint32_t& at) {
    EffectValue value = take_value(at);
    take(at);  // flags: shared, literal
    return {std::move(value), read_annotations(take(at), at)};
  }

  EffectPass read_pass(uint32_t& at) {
    EffectPass pass;
    pass.offset = at;
    pass.name = take_name(at);
    const uint32_t annotation_count = take(at);
    const uint32_t state_count = take(at);
    pass.annotations = read_annotations(annotation_count, at);
    pass.states = read_states(state_count, at, true);
    return pass;
  }

  EffectTechnique read_technique(uint32_t& at) {
    EffectTechnique technique;
    technique.name = take_name(at);
    const uint32_t annotation_count = take(at);
    const uint32_t pass_count = take(at);
    technique.annotations = read_annotations(annotation_count, at);
    repeat(pass_count, [&] { technique.passes.push_back(read_pass(at)); });
    return technique;
  }

  void read_object(uint32_t& at) {
    const uint32_t number = take(at);
    if (number >= effect_.objects.size()) return fail(at - kTokenBytes, "an object has a number beyond their count");
    effect_.objects[number] = take_block(at);
  }

  template <typename Item>
  static Item* item_at(std::vector<Item>& items, uint32_t index) {
    return index < items.size() ? &items[index] : nullptr;
  }

  // With no technique, `owner` is a parameter that is a sampler; else it is a pass.
  std::vector<EffectState>* find_states(uint32_t technique, uint32_t owner, uint32_t element) {
    if (technique == kNoIndex) {
      EffectParameter* parameter = item_at(effect_.parameters, owner);
      return parameter != nullptr ? item_at(parameter->value.sampler_states, element == kNoIndex ? 0 : element)
                                  : nullptr;
    }
    EffectTechnique* found = item_at(effect_.techniques, technique);
    EffectPass* pass = found != nullptr ? item_at(found->passes, owner) : nullptr;
    return pass != nullptr ? &pass->states : nullptr;
  }

  // A resource gives one state its shader, or says how its value is computed.
  void read_resource(uint32_t& at) {
    enum Use : uint8_t { kCode, kParameter, kArrayElement };
    const uint32_t start = at;
    const uint32_t technique = take(at);
    const uint32_t owner = take(at);
    std::vector<EffectState>* states = find_states(technique, owner, take(at));
    const uint32_t position = take(at);
    const uint32_t use = take(at);
    Extent data = take_block(at);
    EffectState* state = states != nullptr ? item_at(*states, position) : nullptr;
    if (state == nullptr || state->source != StateSource::Own) return fail(start, "a resource has no state of its own");
    if (use > kArrayElement) fail(start, "a resource has no known use");
    if (failed_) return;

    if (use == kParameter) {
      state->source = StateSource::Parameter;
      state->parameter = text_in(bytes_, data);
    } else if (use == kCode && state->shader_stage()) {
      state->source = StateSource::Shader;
      state->shader = data;
    } else {
      state->source = use == kCode ? StateSource::Expression : StateSource::ArrayElement;
      uint32_t code = data.offset;
      if (use == kArrayElement) state->parameter = text_in(bytes_, take_block(code));
      if (code > data.end()) fail(start, "an array's name is longer than its resource");
      failed_ = failed_ || !read_preshader(bytes_, {code, data.end() - code}, state->preshader, diagnostics_);
    }
  }

  std::string_view bytes_;
  Diagnostics& diagnostics_;
  uint64_t bytes_left_;
  uint32_t pool_ = 0;
  bool failed_ = false;
  Effect effect_;
};

}  // namespace

std::string text_in(std::string_view bytes, Extent block) {
  const std::string_view text = bytes.substr(block.offset, block.length);
  return printable(text.substr(0, text.find('\0')));
}

std::optional<Stage> EffectState::shader_stage() const {
  constexpr uint32_t kVertexShaderState = 146;
  constexpr uint32_t kPixelShaderState = 147;
  if (code == kVertexShaderState) return Stage::Vertex;
  return code == kPixelShaderState ? std::optional(Stage::Fragment) : std::nullopt;
}

const EffectValue* Effect::find_parameter(std::string_view name) const {
  const auto found =
      std::ranges::find_if(parameters, [&](const EffectParameter& one) { return one.value.name == name; });
  return found != parameters.end() ? &found->value : nullptr;
}

bool is_effect(std::string_view bytes) {
  return bytes.size() >= kTokenBytes && (token_at(bytes, 0) == kEffectTag || token_at(bytes, 0) == kXnaTag);
}

std::optional<Effect> read_effect(std::string_view bytes, Diagnostics& diagnostics) {
  if (is_effect(bytes)) return EffectReader(bytes, diagnostics).read();
  diagnostics.report(Diag::NotAnEffect, SourceMap::at(0));
  return std::nullopt;
}

}  // namespace glvet::d3d9
