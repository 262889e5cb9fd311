#include "desktop/directives.h"

namespace glvet::desktop {

void start_directives(Workspace& workspace, Directives& directives) {
  MacroTable& macros = workspace.macros;
  const Language& language = info(directives.version);
  if (language.traits.has(Trait::PrecisionQualifiers)) macros.predefine(known_name("GL_FRAGMENT_PRECISION_HIGH"), 1);
  if (!language.profile.empty()) {
    const bool is_core = !language.traits.has(Trait::Compatibility);
    macros.predefine(is_core ? known_name("GL_core_profile") : known_name("GL_compatibility_profile"), 1);
  }
  for (const ExtensionInfo& extension : kDesktopExtensions)
    macros.predefine(workspace.names.intern(extension.directive), 1);
  directives.set_behavior(Extension::TextureRectangle, 0, ExtensionBehavior::Enable);
}

WordKind extension_word_kind(NameId name, const Directives& directives) {
  const TypeId type = word(name).type;
  if (!type) {
    const bool has_layout = directives.enabled.has_any({Extension::ExplicitLocations, Extension::UniformBuffers});
    return has_layout ? WordKind::Keyword : WordKind::Name;
  }
  if (keyword_type(type).shape == SamplerShape::Rectangle) {
    return directives.enabled.has(Extension::TextureRectangle) ? WordKind::Type : WordKind::Reserved;
  }
  return directives.enabled.has(Extension::TextureArray) ? WordKind::Type : WordKind::Name;
}

}  // namespace glvet::desktop
