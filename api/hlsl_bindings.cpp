// Shows the lists of a stage's HLSL bindings through one kind of entry.
#include "handles.h"

namespace glvet {
namespace {

struct Entry {
  std::string_view name;
  TypeId type{};
  std::string_view semantic;
  int64_t slot = -1;
  int64_t sampler_slot = -1;
  uint32_t size = 0;
  uint32_t offset = 0;
  uint32_t array_stride = 0;
  uint32_t matrix_stride = 0;
  uint32_t semantic_index = 0;
  uint32_t component = 0;
  bool is_flat = false;
};

Entry entry_of(const BufferBinding& buffer) {
  return {.name = buffer.block, .semantic = {}, .slot = buffer.slot, .size = buffer.size};
}

Entry entry_of(const UniformBinding& uniform) {
  return {uniform.name,         uniform.type,         {}, uniform.slot, -1, uniform.size, uniform.offset,
          uniform.array_stride, uniform.matrix_stride};
}

Entry entry_of(const TextureBinding& texture) {
  return {texture.name, texture.type, {}, texture.slot, texture.sampler_slot};
}

Entry entry_of(const PortBinding& element) {
  return {.name = element.name,
          .type = element.type,
          .semantic = element.semantic,
          .semantic_index = element.location,
          .component = element.component,
          .is_flat = element.interpolation == Interpolation::Flat};
}

// Gives the list's length, and fills in `entry` if `index` is below that.
size_t look_up(const glvet_result* result, glvet_stage stage, glvet_hlsl_list list, size_t index, Entry& entry) {
  if (glvet_result_status(result) != GLVET_VALID || !is_up_to(stage, GLVET_FRAGMENT)) return 0;
  const std::optional<Output>& output = result->reply.outputs[stage];
  if (!output) return 0;
  const Bindings* bindings = &output->bindings;
  const auto take = [&](const auto& items) {
    if (index < items.size()) entry = entry_of(items[index]);
    return items.size();
  };
  switch (list) {
    case GLVET_HLSL_BUFFERS: return take(bindings->buffers);
    case GLVET_HLSL_UNIFORMS: return take(bindings->uniforms);
    case GLVET_HLSL_CONSTANTS: return take(bindings->constants);
    case GLVET_HLSL_TEXTURES: return take(bindings->textures);
    case GLVET_HLSL_INPUTS: return take(bindings->inputs);
    case GLVET_HLSL_OUTPUTS: return take(bindings->outputs);
    default: return 0;
  }
}

}  // namespace
}  // namespace glvet

using namespace glvet;

size_t glvet_hlsl_count(const glvet_result* result, glvet_stage stage, glvet_hlsl_list list) {
  Entry unused;
  return look_up(result, stage, list, SIZE_MAX, unused);
}

const char* glvet_hlsl_text(const glvet_result* result, glvet_stage stage, glvet_hlsl_list list, size_t index,
                            glvet_hlsl_key key, size_t* length) {
  Entry entry;
  look_up(result, stage, list, index, entry);
  switch (key) {
    case GLVET_HLSL_NAME: return text_out(entry.name, length);
    case GLVET_HLSL_TYPE: return text_out(entry.type ? type_keyword(entry.type) : std::string_view(), length);
    case GLVET_HLSL_SEMANTIC: return text_out(entry.semantic, length);
    default: return text_out({}, length);
  }
}

int64_t glvet_hlsl_number(const glvet_result* result, glvet_stage stage, glvet_hlsl_list list, size_t index,
                          glvet_hlsl_key key) {
  Entry entry;
  if (index >= look_up(result, stage, list, index, entry)) return 0;
  switch (key) {
    case GLVET_HLSL_REGISTER: return entry.slot;
    case GLVET_HLSL_SAMPLER_REGISTER: return entry.sampler_slot;
    case GLVET_HLSL_SIZE: return entry.size;
    case GLVET_HLSL_OFFSET: return entry.offset;
    case GLVET_HLSL_ARRAY_STRIDE: return entry.array_stride;
    case GLVET_HLSL_MATRIX_STRIDE: return entry.matrix_stride;
    case GLVET_HLSL_SEMANTIC_INDEX: return entry.semantic_index;
    case GLVET_HLSL_COMPONENT: return entry.component;
    case GLVET_HLSL_IS_FLAT: return entry.is_flat;
    default: return 0;
  }
}
