#include "editor/describe.h"

#include <array>
#include <charconv>
#include <cmath>

namespace glvet::editor {
namespace {

constexpr size_t kLongestList = 1000;  // of parameters or fields, in bytes

// A type that was refused is empty.
std::string type_text(const Tree& tree, TypeId type) {
  return tree.types.without_array(type) ? tree.types.describe(type, tree.names) : "";
}

std::string spaced(std::initializer_list<std::string_view> words) {
  std::string text;
  for (const std::string_view word : words) {
    if (!word.empty()) text.append(text.empty() ? "" : " ").append(word);
  }
  return text;
}

std::string_view precision_word(Precision precision) {
  return std::array{"", "lowp", "mediump", "highp"}[static_cast<size_t>(precision)];
}

std::string_view kind_of(Storage storage) {
  return std::array{"variable",  "variable", "constant", "parameter", "parameter",
                    "parameter", "uniform",  "input",    "output"}[static_cast<size_t>(storage)];
}

std::string_view storage_word(Storage storage) {
  return std::array{"", "", "const", "", "out", "inout", "uniform", "in", "out"}[static_cast<size_t>(storage)];
}

std::string_view storage_word(const Shader& shader, const Variable& variable) {
  if (variable.is_read_only) return "const";
  if (variable.storage < Storage::Input || shader.has(Trait::InOutVariables)) return storage_word(variable.storage);
  return shader.stage == Stage::Vertex && variable.storage == Storage::Input ? "attribute" : "varying";
}

std::string scalar_text(TypeId type, Scalar value) {
  if (type == kBool) return value.as_bool() ? "true" : "false";
  if (type == kInt) return std::to_string(value.as_int());
  if (type == kUint) return std::to_string(value.bits) + "u";
  std::array<char, 32> digits{};
  std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value.as_float()).ptr);
  return std::isfinite(value.as_float()) && text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace

Entry entry_for(const Shader& shader, const Variable& variable) {
  const Tree& tree = shader.tree;
  Entry entry{kind_of(variable.storage), std::string(tree[variable.name]), type_text(tree, variable.type)};
  entry.detail = spaced({variable.interpolation == Interpolation::Flat ? "flat" : "", storage_word(shader, variable),
                         precision_word(variable.precision), entry.type, entry.name});
  if (variable.value && tree[variable.type].is_scalar()) {
    entry.detail.append(" = ").append(scalar_text(variable.type, tree.scalars()[variable.value.index]));
  }
  return entry;
}

Entry entry_for(const Shader& shader, const Field& field) {
  Entry entry{"field", std::string(shader.tree[field.name]), type_text(shader.tree, field.type)};
  entry.detail = spaced({precision_word(field.precision), entry.type, entry.name});
  return entry;
}

Entry entry_for(const Shader& shader, const Struct& structure) {
  const Tree& tree = shader.tree;
  Entry entry{structure.is_block ? "block" : "struct", std::string(tree[structure.name])};
  entry.type = entry.name;
  entry.detail = spaced({structure.is_block ? "uniform" : "struct", entry.name, "{ "});
  uint32_t at = 0;
  for (; at < structure.field_count && entry.detail.size() < kLongestList; ++at) {
    const Field& field = tree[structure.field(at)];
    entry.detail.append(spaced({type_text(tree, field.type), tree[field.name]})).append("; ");
  }
  entry.detail += at < structure.field_count ? "... }" : "}";
  return entry;
}

Entry entry_for(const Shader& shader, FunctionId function) {
  const Tree& tree = shader.tree;
  Entry entry{"function", std::string(tree[tree[function].name]), type_text(tree, tree[function].result)};
  entry.detail = spaced({entry.type, entry.name}) + "(";
  for (const VariableId id : tree.parameters(function)) {
    if (id != tree[function].first_parameter) entry.detail += ", ";
    if (entry.detail.size() > kLongestList) {
      entry.detail += "...";
      break;
    }
    entry.detail += spaced({storage_word(shader, tree[id]), type_text(tree, tree[id].type), tree[tree[id].name]});
  }
  entry.detail += ')';
  return entry;
}

Entry entry_for(const Shader& shader, const BuiltinOverload& overload) {
  Entry entry{"function", std::string(shader.tree[overload.name]), std::string(type_keyword(overload.result))};
  entry.detail = spaced({entry.type, entry.name}) + "(";
  for (uint32_t at = 0; at < overload.parameters.size(); ++at) {
    const bool is_out = overload.role == ParameterRole::Out && overload.role_position == at;
    entry.detail.append(at > 0 ? ", " : "").append(is_out ? "out " : "").append(type_keyword(overload.parameters[at]));
  }
  entry.detail += ')';
  return entry;
}

Entry entry_for(const Shader& shader, const BuiltinVariableInfo& row) {
  Entry entry{kind_of(row.storage), std::string(shader.tree[row.name])};
  if (row.storage == Storage::Const) {
    entry.type = "int";
  } else {
    // The type of a built-in struct has the variable's name and this ending.
    entry.type = row.type ? std::string(type_keyword(row.type)) : entry.name + "Parameters";
    if (row.sizing != Sizing::NotArray) entry.type += "[]";
  }
  entry.detail = spaced({storage_word(row.storage), precision_word(row.precision), entry.type, entry.name});
  return entry;
}

}  // namespace glvet::editor
