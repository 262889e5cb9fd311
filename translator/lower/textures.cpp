#include "lower/textures.h"

#include "saturating.h"

namespace glvet::lower {

uint32_t TextureNumbers::first_of(VariableId uniform) {
  const auto next = static_cast<uint32_t>(lowering_.textures.size());
  const auto [entry, is_new] = firsts_.try_emplace(uniform.index, next);
  const Variable& variable = tree_[uniform];
  if (is_new &&
      !lowering_.refuse_beyond(uint64_t{next} + count_in(variable.type), kMaxTextures, "textures", variable.where)) {
    std::string path(tree_[variable.name]);
    list(variable.type, path);
    for (size_t index = next; index < lowering_.textures.size(); ++index)
      tree_[lowering_.textures[index]].where = variable.where;
  }
  return entry->second;
}

uint32_t TextureNumbers::count_in(TypeId id) {
  const Type& type = tree_[id];
  if (!type.has_sampler || type.is_sampler()) return type.has_sampler ? 1 : 0;
  if (type.is_array()) return saturating_multiply(count_in(type.element), type.length);
  return before_field(id, tree_[type.structure].field_count);
}

uint32_t TextureNumbers::before_field(TypeId structure, uint32_t position) {
  std::vector<uint32_t>& starts = field_starts_[structure.index];
  if (starts.empty()) {
    starts.push_back(0);
    for (uint32_t at = 0; at < tree_.types.struct_of(structure).field_count; ++at) {
      starts.push_back(saturating_add(starts.back(), count_in(tree_.types.field_of(structure, at).type)));
    }
  }
  return starts[position];
}

void TextureNumbers::list(TypeId id, std::string& path) {
  const Type& type = tree_[id];
  const size_t length = path.size();
  if (!tree_.work.spend(tree_[type.structure].field_count)) return;
  for (uint32_t at = 0; at < type.length; ++at, path.resize(length)) {
    list(type.element, path.append("[").append(std::to_string(at)).append("]"));
  }
  for (uint32_t at = 0; at < tree_[type.structure].field_count; ++at, path.resize(length)) {
    const Field& field = tree_.types.field_of(id, at);
    if (tree_[field.type].has_sampler) list(field.type, path.append(".").append(tree_[field.name]));
  }
  if (!type.is_sampler()) return;

  const Conventions& conventions = lowering_.conventions;
  const bool is_loaded = type.sampled != Base::Float && !conventions.samples_integers;
  const auto slot = conventions.first_texture_slot + static_cast<uint32_t>(lowering_.textures.size());
  const bool has_sampler_slot = conventions.first_sampler_slot >= 0 && !is_loaded;
  lowering_.bindings.textures.push_back(
      {path, id, slot, has_sampler_slot ? conventions.first_sampler_slot + sampler_count_++ : -1});
  // Only an array of six layers lets the code load a cube's texel.
  if (is_loaded && type.shape == SamplerShape::Cube) id = sampler_type(SamplerShape::Layered, type.sampled);
  const VariableId texture = Builder(tree_).temporary(id, Precision::High, Storage::Uniform);
  tree_[texture].is_global = true;
  lowering_.textures.push_back(texture);
  lowering_.shader.globals.push_back(texture);
}

}  // namespace glvet::lower
