#include "hlsl/resources.h"

#include <algorithm>

#include "saturating.h"

namespace glvet::hlsl {
namespace {

constexpr uint32_t kBufferSlots = 14;
constexpr uint32_t kSamplerSlots = 16;
constexpr uint32_t kMaxNameBytes = 16 << 20;

uint32_t round_up(uint32_t bytes, uint32_t alignment) { return (bytes + alignment - 1) & ~(alignment - 1); }
size_t by_order(uint32_t index, bool row_major) { return size_t{2} * index + (row_major ? 1 : 0); }

void append_index(std::string& path, uint32_t index) { path.append("[").append(std::to_string(index)).append("]"); }

}  // namespace

void Resources::reset(const Shader& shader, HlslBindings& bindings, Diagnostics& diagnostics) {
  tree_ = &shader.tree;
  bindings_ = &bindings;
  diagnostics_ = &diagnostics;
  placements_.assign(tree_->variables.size(), {});
  structs_.assign(by_order(tree_->types.struct_count(), false), {});
  fields_.resize(by_order(tree_->types.field_count(), false));
  states_.clear();
  where_ = {};
  name_bytes_ = 0;
  open_buffer_ = -1;
  sampler_count_ = 0;
}

Extent Resources::extent_of(TypeId id, bool row_major) {
  const Type& type = (*tree_)[id];
  if (type.is_sampler()) return {{.alignment = 1}, 1};
  if (type.is_basic()) return {std140_basic(type, row_major), 0};
  if (type.is_array()) {
    const Extent element = extent_of(type.element, row_major);
    return {std140_array(element.layout, type.length), saturating_multiply(element.textures, type.length)};
  }
  std::optional<Extent>& known = structs_[by_order(type.structure.index, row_major)];
  if (!known) known = lay_out_fields((*tree_)[type.structure], row_major);
  return *known;
}

Stride Resources::stride_of(TypeId array, bool row_major) {
  const Extent element = extent_of((*tree_)[array].element, row_major);
  return {std140_array(element.layout, 1).array_stride, element.textures};
}

Extent Resources::lay_out_fields(const Struct& structure, bool row_major) {
  Std140Struct members;
  uint32_t textures = 0;
  for (uint32_t position = 0; position < structure.field_count; ++position) {
    const Field& field = (*tree_)[structure.field(position)];
    const Extent extent = extent_of(field.type, structure.is_block ? field.row_major : row_major);
    fields_[by_order(structure.field(position).index, row_major)] = {members.add(extent.layout), textures};
    textures = saturating_add(textures, extent.textures);
  }
  return {members.layout(), textures};
}

Address Resources::address_of_field(Address structure, TypeId type, uint32_t position) {
  extent_of(type, structure.row_major);
  const Struct& owner = tree_->types.struct_of(type);
  const FieldStart start = fields_[by_order(owner.field(position).index, structure.row_major)];
  return {structure.slot, structure.offset + start.offset, structure.texture + start.texture,
          owner.is_block ? (*tree_)[owner.field(position)].row_major : structure.row_major};
}

Address Resources::address_of(VariableId uniform) {
  Placement& placement = placements_[uniform.index];
  if (!placement.is_known) placement = {place((*tree_)[uniform]), true};
  return placement.address;
}

Address Resources::place(const Variable& uniform) {
  if (diagnostics_->has_errors()) return {};
  where_ = uniform.where;
  const TypeId element = tree_->types.without_array(uniform.type);
  const bool is_block = tree_->types.struct_of(element).is_block;
  const Extent extent = extent_of(is_block ? element : uniform.type, false);
  if (refuse_beyond(extent.layout.size, kMaxBufferBytes, "bytes in one constant buffer") ||
      refuse_beyond(uint64_t{bindings_->textures.size()} + extent.textures, kMaxTextures, "textures")) {
    return {};
  }
  if (is_block) return place_blocks(uniform);

  const Address address = allocate(extent.layout);
  path_ = (*tree_)[uniform.name];
  list(uniform.type, address, uniform.is_builtin() ? bindings_->constants : bindings_->uniforms);
  return address;
}

Address Resources::place_blocks(const Variable& blocks) {
  const TypeId block = tree_->types.without_array(blocks.type);
  const uint32_t length = (*tree_)[blocks.type].length;
  const auto first = static_cast<uint32_t>(bindings_->buffers.size());
  if (refuse_beyond(uint64_t{first} + std::max(length, 1U), kMaxBuffers, "constant buffers")) return {};
  for (uint32_t index = 0; index < std::max(length, 1U); ++index) {
    path_ = (*tree_)[tree_->types.struct_of(block).name];
    if (length != 0) append_index(path_, index);
    bindings_->buffers.push_back({path_, first + index, extent_of(block, false).layout.size});
  }
  return {.slot = first};
}

Address Resources::add_constant(std::string_view name, TypeId type) {
  const Address address = allocate(extent_of(type, false).layout);
  bindings_->constants.push_back(
      {.name = std::string(name), .type = type, .slot = address.slot, .offset = address.offset});
  return address;
}

// GLSL packs uniforms more tightly than std140, so those of one shader may need more than one buffer.
Address Resources::allocate(Std140 layout) {
  const auto texture = static_cast<uint32_t>(bindings_->textures.size());
  if (layout.size == 0) return {.texture = texture};
  uint32_t offset = round_up(open_bytes_, layout.alignment);
  if (open_buffer_ < 0 || offset + layout.size > kMaxBufferBytes) {
    open_buffer_ = static_cast<int32_t>(bindings_->buffers.size());
    bindings_->buffers.push_back({"", static_cast<uint32_t>(open_buffer_), 0});
    refuse_beyond(bindings_->buffers.size(), kMaxBuffers, "constant buffers");
    offset = 0;
  }
  open_bytes_ = offset + layout.size;
  BufferBinding& buffer = bindings_->buffers[open_buffer_];
  buffer.size = round_up(open_bytes_, kRegisterBytes);
  return {.slot = buffer.slot, .offset = offset, .texture = texture};
}

// `path_` names the value.
void Resources::list(TypeId id, Address address, std::vector<UniformBinding>& leaves) {
  name_bytes_ += path_.size();
  if (diagnostics_->has_errors() || refuse_beyond(name_bytes_, kMaxNameBytes, "bytes for its uniforms' names")) return;
  const Type& type = (*tree_)[id];
  const TypeId element = tree_->types.without_array(id);
  const uint32_t stride = type.is_array() ? stride_of(id, false).bytes : 0;
  const size_t length = path_.size();
  if ((*tree_)[element].is_basic()) {
    leaves.push_back({type.is_array() ? path_ + "[0]" : path_, element, std::max(type.length, 1U), address.slot,
                      address.offset, stride, (*tree_)[element].is_matrix() ? kRegisterBytes : 0});
  } else if (type.is_sampler()) {
    list_texture(id);
  } else if (type.is_array()) {
    for (uint32_t index = 0; index < type.length; ++index, address.offset += stride) {
      append_index(path_, index);
      list(element, address, leaves);
      path_.resize(length);
    }
  } else {
    for (uint32_t position = 0; position < (*tree_)[type.structure].field_count; ++position) {
      const Field& field = tree_->types.field_of(id, position);
      path_.append(".").append((*tree_)[field.name]);
      list(field.type, address_of_field(address, id, position), leaves);
      path_.resize(length);
    }
  }
}

void Resources::list_texture(TypeId type) {
  const bool has_sampler = keyword_type(type).sampled == Base::Float;
  const auto slot = static_cast<uint32_t>(bindings_->textures.size());
  states_.push_back(has_sampler ? Address{} : add_constant(path_, vector_type(Base::Float, 4)));
  bindings_->textures.push_back({path_, type, slot, has_sampler ? sampler_count_++ : -1});
}

bool Resources::refuse_beyond(uint64_t count, uint32_t most, std::string_view what) {
  if (count > most) diagnostics_->report(Diag::HlslLimit, where_, {int64_t{most}, what});
  return count > most;
}

void Resources::check_slots() {
  const auto check = [&](int64_t count, int64_t most, std::string_view what) {
    if (count > most) diagnostics_->report(Diag::HlslSlots, where_, {count, what, most});
  };
  check(static_cast<int64_t>(bindings_->buffers.size()), kBufferSlots, "constant buffers");
  check(sampler_count_, kSamplerSlots, "samplers");
}

}  // namespace glvet::hlsl
