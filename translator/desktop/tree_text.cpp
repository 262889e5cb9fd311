#include "desktop/tree_text.h"

#include "desktop/spelling.h"

namespace glvet::desktop {
namespace {

constexpr std::string_view kCoordinates = "gl_TexCoord[";

std::string redeclaration(const Shader& shader, const Variable& varying) {
  const std::string name = name_in_tree(shader, shader.tree[varying.name]);
  std::string text;
  if (varying.states_interpolation && name.ends_with("Color")) {
    constexpr std::array<std::string_view, 3> kWords = {"smooth", "flat", "noperspective"};
    text.append("\n(var ").append(kWords[static_cast<size_t>(varying.interpolation)]);
    text.append(varying.storage == Storage::Input ? " in vec4 " : " out vec4 ").append(name).append(")");
  }
  if (varying.is_invariant)
    text.append("\n(qualify invariant ").append(name.starts_with('(') ? "gl_TexCoord" : name).append(")");
  return text;
}

}  // namespace

std::string name_in_tree(const Shader& shader, std::string_view name) {
  if (!shader.has(Trait::Desktop))
    return name == "gl_DepthRangeParameters" ? std::string(name) : as_webgl_identifier(name);
  if (name.starts_with(kCoordinates)) return std::string("(index vec4 gl_TexCoord ") + name[kCoordinates.size()] + ')';
  if (shader.stage == Stage::Fragment && name.starts_with("gl_Front") && name.ends_with("Color")) {
    return "gl_" + std::string(name.substr(std::string_view("gl_Front").size()));
  }
  return name.find_first_of(".[") == std::string_view::npos ? std::string(name) : as_identifier(name);
}

bool is_predeclared(const Shader& shader, NameId name) {
  return shader.has(Trait::Desktop) && shader.tree[name].starts_with("gl_");
}

std::string tree_preamble(const Shader& shader) {
  std::string text;
  if (!shader.has(Trait::Desktop)) return text;
  ExtensionSet extensions = shader.extensions;
  // Each output has been given a location.
  if (shader.stage == Stage::Fragment && shader.has(Trait::DeclaredOutputs) && !shader.has(Trait::Locations))
    extensions.add(Extension::ExplicitLocations);
  for (const ExtensionInfo& extension : kDesktopExtensions) {
    if (extensions.has(extension.id) && extension.id != Extension::TextureRectangle)
      text.append("#extension ").append(extension.directive).append(":enable\n");
  }
  if (shader.origin_upper_left) text += "\n(var (layout origin_upper_left) in vec4 gl_FragCoord)";
  for (const VariableId id : shader.globals) {
    if (is_predeclared(shader, shader.tree[id].name)) text += redeclaration(shader, shader.tree[id]);
  }
  return text;
}

}  // namespace glvet::desktop
