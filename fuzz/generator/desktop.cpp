// What only a desktop program has. Its other parts are those of an ES 1.00 or an ES 3.00 program.
#include <algorithm>

#include "writer.h"

namespace glvet::fuzz {

Writer::Text Writer::desktop_directives() {
  const Trait newest = !es300_ ? Trait::Conversions : exact_ ? Trait::InOutBlocks : Trait::Locations;
  const Language& language = *std::ranges::find_if(kLanguages, [newest](const Language& row) {
    return row.traits.has(newest) && row.traits.has(Trait::Compatibility);
  });
  version_ = language.version;
  Text text = join({"#version ", std::to_string(language.number), " ", language.profile, "\n"});
  for (const ExtensionInfo& extension : kDesktopExtensions) {
    const bool needs_unsigned = extension.id == Extension::BitEncoding;
    if (exact_ || (needs_unsigned && !es300_) || choose_.one_in(2)) continue;
    extensions_.add(extension.id);
    text += join({"#extension ", extension.directive, " : enable\n"});
  }
  return text;
}

TypeId Writer::desktop_sampler() {
  std::vector<TypeId> types;
  for (const BuiltinOverload& overload : kOverloads) {
    if (overload.parameters.size() == 0 || !is_available(overload.availability)) continue;
    if (keyword_type(overload.parameters[0]).is_sampler()) types.push_back(overload.parameters[0]);
  }
  return choose_.among(types);
}

// For a place where an integer may stand for a float.
Writer::Text Writer::converted(const GlslType& type) {
  const bool converts =
      is_desktop() && type.is_basic() && type.facts().base == Base::Float && !type.facts().is_matrix();
  if (!converts || !choose_.one_in(3)) return value(type);
  return small(vector_type(es300_ && choose_.one_in(3) ? Base::Uint : Base::Int, type.facts().rows));
}

void Writer::add_desktop_variables() {
  for (const BuiltinVariableInfo& row : kBuiltinVariables) {
    if (!is_available(row.availability) || row.storage == Storage::Const || !choose_.one_in(5)) continue;
    Text name(kKnownNames[row.name.index]);
    // Each of these excludes gl_ClipDistance, gl_FragColor or a declared output.
    if (name == "gl_FragData" || (es300_ && (name == "gl_FragColor" || name == "gl_ClipVertex"))) continue;
    const Role role = row.storage == Storage::Output ? Role::Output : Role::ReadOnly;
    if (row.structure) {
      if (row.sizing != Sizing::NotArray) name += join({"[", std::to_string(choose_.below(row.number)), "]"});
      for (const StateField& field : kStateFields) {
        if (field.structure == row.structure)
          add_symbol({join({name, ".", kKnownNames[field.name.index]}), field.type, role});
      }
    } else if (row.sizing == Sizing::ByShader) {
      add_symbol({join({name, "[", std::to_string(choose_.below(3)), "]"}), row.type, role});
    } else if (row.type != TypeId{}) {
      add_symbol({name, GlslType(row.type).array(row.sizing == Sizing::Fixed ? row.number : 0), role});
    }
  }
}

// A link in the older versions asks for these.
void Writer::write_vertex_outputs() {
  line({"gl_Position = position;"});
  for (const Varying& varying : varyings_) initialize(varying.member.name, varying.member.type);
}

}  // namespace glvet::fuzz
