#include "builtins.h"

namespace glvet {

#include "builtin_tables.inc"

BuiltinId find_overload(NameId name, Signature parameters) {
  for (const BuiltinOverload& overload : overloads_named(name)) {
    if (overload.parameters == parameters) return id_of(overload);
  }
  return {};
}

}  // namespace glvet
