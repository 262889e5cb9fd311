#include "text/namer.h"

#include <algorithm>
#include <charconv>

#include "desktop/spelling.h"

namespace glvet {
namespace {

// A longer private name is left out. Its ordinal alone tells it apart.
constexpr size_t kMaxPrivateLength = 64;

// GLSL ES 3.00's limit, up to which ANGLE adds its prefix.
constexpr size_t kMaxAngleLength = 1024;

// FNV-1a.
uint64_t own_hash(std::string_view text) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text) hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001B3;
  return hash;
}

// ANGLE's name for a built-in that the code declares itself; empty if no driver reports the built-in.
std::string_view angle_stand_in(BuiltinVariable builtin) {
  switch (builtin) {
    case BuiltinVariable::DrawID: return "angle_DrawID";
    case BuiltinVariable::FragColor: return "webgl_FragColor";
    case BuiltinVariable::FragData: return "webgl_FragData";
    case BuiltinVariable::SecondaryFragColor: return "webgl_SecondaryFragColor";
    case BuiltinVariable::SecondaryFragData: return "webgl_SecondaryFragData";
    default: return {};
  }
}

template <typename T>
T& slot(std::vector<T>& items, uint32_t index, uint32_t count) {
  if (index >= items.size()) items.resize(count);
  return items[index];
}

}  // namespace

void Namer::reset(const Shader& shader, NameHash hash, bool spells_as_angle) {
  shader_ = &shader;
  hash_ = hash;
  spells_as_angle_ = spells_as_angle;
  scope_ = 1;
  variables_.clear();
  functions_.clear();
  structs_.clear();
  fields_.clear();
  repeats_.clear();
  interface_types_.clear();
  aliases_.clear();
  hashed_.clear();
  identifiers_.clear();
  collision_.reset();
  chunk_ = 0;
  chunk_used_ = 0;
}

void Namer::spell_as(VariableId id, std::string_view text) {
  slot(variables_, id.index, shader_->tree.variables.size()) = {text, kEverywhere};
}

void Namer::spell_as(FunctionId id, std::string_view text) {
  slot(functions_, id.index, shader_->tree.functions.size()) = text;
}

void Namer::spell_as(StructId id, std::string_view text) {
  slot(structs_, id.index, shader_->tree.types.struct_count()) = text;
}

void Namer::spell_as(FieldId id, std::string_view text) {
  slot(fields_, id.index, shader_->tree.types.field_count()) = text;
}

std::string_view Namer::name_variable(VariableId id) {
  const Tree& tree = shader_->tree;
  const Variable& variable = tree[id];
  ScopedName& name = slot(variables_, id.index, tree.variables.size());
  name.scope = variable.is_global ? kEverywhere : scope_;
  if (spells_as_angle_ && variable.is_builtin() && !angle_stand_in(variable.builtin).empty()) {
    name.text = angle_stand_in(variable.builtin);
  } else if (variable.is_builtin()) {
    name.text = store('x', {}, tree[variable.name].substr(std::string_view("gl_").size()));
  } else if (variable.is_interface() && variable.name) {
    name.text = shared_name('u', tree[variable.name]);
  } else {
    name.text = private_name(variable.is_global ? 'g' : 'l', variable.name);
  }
  return name.text;
}

std::string_view Namer::function(FunctionId id) {
  std::string_view& name = slot(functions_, id.index, shader_->tree.functions.size());
  if (name.empty()) name = private_name('f', shader_->tree[id].name);
  return name;
}

std::string_view Namer::structure(StructId id) {
  std::string_view& name = slot(structs_, id.index, shader_->tree.types.struct_count());
  if (name.empty()) name = name_structure(id);
  return name;
}

std::string_view Namer::name_structure(StructId id) {
  const Tree& tree = shader_->tree;
  const Struct& structure = tree[id];
  if (structure.is_builtin) return tree[structure.name];
  if (structure.name && structure.is_global && (structure.is_block || structure.serial == 0)) {
    return shared_name(structure.is_block ? 'b' : 's', tree[structure.name]);
  }
  if (!structure.name && !structure.is_block && is_interface_type(structure.type)) {
    const std::string fields = describe_fields(structure);
    const uint64_t hash = own_hash(fields);
    aliases_.resize(tree.types.struct_count());
    aliases_[id.index] = hashed_.contains(hash);
    // ANGLE's hashed names have no letter for their kind, so beside them this one must not be a hexadecimal digit.
    return hashed_name(spells_as_angle_ ? "n" : "a", fields, hash);
  }
  const std::string_view name = tree[structure.name];
  return store('s', id.index, is_left_out(name) ? "" : name);
}

bool Namer::is_interface_type(TypeId type) {
  const Tree& tree = shader_->tree;
  if (interface_types_.empty()) {
    interface_types_.resize(tree.types.type_count());
    for (const VariableId id : shader_->globals) {
      if (tree[id].is_interface()) interface_types_[tree.types.without_array(tree[id].type).index] = true;
    }
  }
  return type.index < interface_types_.size() && interface_types_[type.index];
}

// Equal for structs that can stand for each other, in any shader.
std::string Namer::describe_fields(const Struct& structure) {
  const Tree& tree = shader_->tree;
  std::string text;
  for (uint32_t position = 0; position < structure.field_count; ++position) {
    const Field& member = tree[structure.field(position)];
    text += static_cast<char>('0' + static_cast<int>(member.precision));
    text.append(tree.types.describe(member.type, tree.names)).append(" ").append(tree[member.name]).append(";");
  }
  return text;
}

std::string_view Namer::field(StructId owner, uint32_t position) {
  const Tree& tree = shader_->tree;
  const FieldId id = tree[owner].field(position);
  std::string_view& name = slot(fields_, id.index, tree.types.field_count());
  if (name.empty()) {
    const std::string_view source = tree[tree[id].name];
    name = tree[owner].is_builtin ? source : source.empty() ? store('m', id.index, "") : shared_name('u', source);
  }
  return name;
}

void Namer::map_variable(InterfaceVariable& variable) {
  const bool keeps_name = variable.is_builtin || variable.name.empty();
  variable.mapped_name = keeps_name ? std::string_view(variable.name) : shared_name('u', variable.name);
}

void Namer::map_interface(ShaderInterface& interface) {
  for (auto* list : {&interface.inputs, &interface.outputs, &interface.uniforms, &interface.blocks}) {
    for (InterfaceVariable& variable : *list) map_variable(variable);
  }
  for (const InterfaceVariable& block : interface.blocks) {
    InterfaceStruct& members = interface.structs[block.structure];
    members.mapped_name = shared_name('b', members.name);
  }
  for (InterfaceStruct& structure : interface.structs) {
    const bool is_builtin = structure.name == "gl_DepthRangeParameters";
    if (structure.mapped_name.empty() && !structure.name.empty()) {
      structure.mapped_name = is_builtin ? std::string_view(structure.name) : shared_name('s', structure.name);
    }
    for (InterfaceVariable& member : structure.fields) {
      member.is_builtin = is_builtin;
      map_variable(member);
    }
  }
}

std::string_view Namer::shared_name(char kind, std::string_view name) {
  if (kHasDesktop && shader_->is_from_desktop) name = identifiers_.emplace_front(desktop::as_identifier(name));
  if (spells_as_angle_ && kind != 's') return angle_name(name);
  if (hash_.function) {
    // A host that hashes keeps one table of the names that drivers report, so a block is spelled as a field would be.
    return hashed_name(kind == 's' ? "s" : "u", name, hash_.function(name.data(), name.size(), hash_.context));
  }
  return name.size() + 2 > kMaxLength ? hashed_name({&kind, 1}, name, own_hash(name)) : store(kind, {}, name);
}

// A name with no room for the prefix stays as it is. It equals no other: the validator refuses one that starts `_u`.
std::string_view Namer::angle_name(std::string_view name) {
  if (hash_.function) return hashed_name("", name, hash_.function(name.data(), name.size(), hash_.context));
  return name.size() + 2 > kMaxAngleLength ? name : store('u', {}, name);
}

// Of a private name. Desktop GLSL takes `__`, which GLSL ES reserves, and has varyings such as `gl_TexCoord[0]`.
bool Namer::is_left_out(std::string_view name) const {
  return hash_.function || name.size() > kMaxPrivateLength ||
         (shader_->is_from_desktop && (name.find("__") != name.npos || name.find_first_of(".[") != name.npos));
}

std::string_view Namer::private_name(char kind, NameId name) {
  const Tree& tree = shader_->tree;
  if (is_left_out(tree[name])) name = {};
  Repeats& repeats = slot(repeats_, name.index, tree.names.size());
  if (repeats.scope != scope_) repeats = {.scope = scope_, .globals = repeats.globals};
  const uint32_t ordinal = kind == 'l' ? repeats.locals++ : repeats.globals++;
  return store(kind, name && ordinal == 0 ? std::nullopt : std::optional(ordinal), tree[name]);
}

std::string_view Namer::hashed_name(std::string_view kind, std::string_view text, uint64_t hash) {
  const std::string& first = hashed_.try_emplace(hash, text).first->second;
  if (first != text && !collision_) collision_ = {first, std::string(text)};

  char* const start = allocate();
  // Code from desktop GLSL may go to WebGL, which reserves the usual prefix.
  const std::string_view prefix = shader_->is_from_desktop && !hash_.function ? "_w" : "webgl_";
  char* at = std::ranges::copy(prefix, start).out;
  at = std::ranges::copy(kind, at).out;
  at = std::to_chars(at, start + kMaxLength, hash, 16).ptr;
  chunk_used_ += static_cast<size_t>(at - start);
  return {start, at};
}

std::string_view Namer::store(char kind, std::optional<uint32_t> ordinal, std::string_view name) {
  char* const start = allocate();
  char* at = start;
  *at++ = '_';
  *at++ = kind;
  if (ordinal) at = std::to_chars(at, start + kMaxLength, *ordinal).ptr;
  at = std::ranges::copy(name, at).out;
  chunk_used_ += static_cast<size_t>(at - start);
  return {start, at};
}

// Room for the longest name.
char* Namer::allocate() {
  if (chunk_used_ + kMaxAngleLength > sizeof(Chunk)) {
    ++chunk_;
    chunk_used_ = 0;
  }
  if (chunk_ == chunks_.size()) chunks_.push_back(std::make_unique<Chunk>());
  return chunks_[chunk_]->data() + chunk_used_;
}

}  // namespace glvet
