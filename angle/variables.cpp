// The comparisons that a host's link makes, and the lookup of a driver's names.
#include <charconv>
#include <functional>
#include <numeric>
#include <string_view>

#include "GLSLANG/ShaderVars.h"

namespace sh {
namespace {

bool same_declaration(const ShaderVariable& a, const ShaderVariable& b, bool with_precision) {
  const auto same_field = [=](const auto& x, const auto& y) { return same_declaration(x, y, with_precision); };
  return a.name == b.name && a.type == b.type && (!with_precision || a.precision == b.precision) &&
         a.arraySizes == b.arraySizes && a.isRowMajorLayout == b.isRowMajorLayout &&
         a.structOrBlockName == b.structOrBlockName && std::ranges::equal(a.fields, b.fields, same_field);
}

// The length of the subscript at the start of `text`, or 0 if there is none that is in range.
size_t subscript_length(std::string_view text, unsigned int elements) {
  const size_t close = text.find(']');
  if (!text.starts_with('[') || close == std::string_view::npos) return 0;
  unsigned int index = 0;
  const auto [end, error] = std::from_chars(text.data() + 1, text.data() + close, index);
  return error == std::errc() && end == text.data() + close && index < elements ? close + 1 : 0;
}

const ShaderVariable* follow(const ShaderVariable& variable, std::string_view path, std::string& original) {
  const size_t end = std::min(path.find_first_of(".["), path.size());
  if (path.substr(0, end) != variable.mappedName) return nullptr;
  path.remove_prefix(end);
  const size_t subscript = subscript_length(path, variable.getOutermostArraySize());
  original.append(variable.name).append(path.substr(0, subscript));
  path.remove_prefix(subscript);
  if (path.empty()) return &variable;
  if (path.front() != '.' || (variable.isArray() && subscript == 0)) return nullptr;
  original += '.';
  for (const ShaderVariable& field : variable.fields) {
    if (const ShaderVariable* leaf = follow(field, path.substr(1), original)) return leaf;
  }
  return nullptr;
}

}  // namespace

bool InterpolationTypesMatch(InterpolationType a, InterpolationType b) {
  const auto is_smooth = [](InterpolationType type) { return type <= INTERPOLATION_SAMPLE; };
  return a == b || (is_smooth(a) && is_smooth(b));
}

unsigned int ShaderVariable::getArraySizeProduct() const {
  return std::accumulate(arraySizes.begin(), arraySizes.end(), 1U, std::multiplies());
}

bool ShaderVariable::findInfoByMappedName(const std::string& mapped, const ShaderVariable** leaf,
                                          std::string* original) const {
  std::string spelling;
  const ShaderVariable* found = follow(*this, mapped, spelling);
  if (found == nullptr) return false;
  *leaf = found;
  *original = std::move(spelling);
  return true;
}

bool ShaderVariable::isSameUniformAtLinkTime(const ShaderVariable& other) const {
  return same_declaration(*this, other, true);
}

bool ShaderVariable::isSameInterfaceBlockFieldAtLinkTime(const ShaderVariable& other) const {
  return same_declaration(*this, other, true);
}

bool ShaderVariable::isSameVaryingAtLinkTime(const ShaderVariable& other, int version) const {
  return same_declaration(*this, other, false) && InterpolationTypesMatch(interpolation, other.interpolation) &&
         (version >= 300 || isInvariant == other.isInvariant);
}

bool InterfaceBlock::isSameInterfaceBlockAtLinkTime(const InterfaceBlock& other) const {
  return name == other.name && arraySize == other.arraySize && layout == other.layout && blockType == other.blockType &&
         instanceName.empty() == other.instanceName.empty() &&
         std::ranges::equal(fields, other.fields, &ShaderVariable::isSameInterfaceBlockFieldAtLinkTime);
}

}  // namespace sh
