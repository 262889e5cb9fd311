// Gives each struct a name of its own, as some drivers confuse two of one name in different scopes. A named global
// struct keeps its plain name, since the other stage may declare a uniform of that type.
#include "rules/rules.h"

namespace glvet {

void rename_structs(Context& context) {
  Types& types = context.tree.types;
  uint32_t serial = 0;
  for (StructId id{1}; id.index < types.struct_count(); ++id.index) {
    if (!types[id].is_global || !types[id].name) types[id].serial = ++serial;
  }
}

}  // namespace glvet
