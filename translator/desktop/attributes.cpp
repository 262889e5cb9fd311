// Leaves no attribute that is an array or shares a location, as only desktop GLSL has those, and no unused one, which
// would take a location. An alias becomes a plain global that `main` fills from the widest attribute at its location.
#include <algorithm>
#include <map>
#include <set>

#include "around_main.h"
#include "builder.h"
#include "desktop/steps.h"

namespace glvet::desktop {
namespace {

// None unless the owner has every component of the alias.
ExprId read_through(Tree& tree, VariableId owner, const Variable& alias) {
  const Type& whole = tree[tree[owner].type];
  const Type& part = tree[alias.type];
  const int32_t first = alias.location - tree[owner].location;
  if (whole.base != part.base || whole.rows < part.rows || first < 0 || first + part.columns > whole.columns) return {};
  Builder build(tree);
  ExprList columns{};
  for (int32_t at = 0; at < part.columns; ++at) {
    const ExprId column =
        whole.is_matrix() ? build.index(build.variable(owner), build.constant(first + at)) : build.variable(owner);
    tree.append(columns, build.construct(vector_type(part.base, part.rows), {column}));
  }
  return build.construct(alias.type, columns);
}

}  // namespace

void port_attributes(const Translation& translation) {
  Shader& shader = translation.shader;
  Tree& tree = shader.tree;
  std::set<std::string_view> gone;
  std::vector<VariableId> located;
  std::erase_if(shader.globals, [&](VariableId id) {
    if (tree[id].storage != Storage::Input) return false;
    if (!tree[id].is_used) {
      gone.insert(tree[tree[id].name]);
    } else if (tree[tree[id].type].is_array()) {
      report_lack(translation, tree[id].where, "arrays of vertex inputs", "declare one input for each element");
    } else if (tree[id].location >= 0) {
      located.push_back(id);
    }
    return !tree[id].is_used;
  });
  std::ranges::sort(located, {}, [&](VariableId id) {
    return std::tuple(-tree[tree[id].type].columns, -tree[tree[id].type].rows, id.index);
  });

  Builder build(tree);
  std::map<int32_t, VariableId> owners;  // by location
  StmtList copies{};
  for (const VariableId id : located) {
    Variable& attribute = tree[id];
    const int32_t end = attribute.location + tree[attribute.type].columns;
    const auto taken = owners.lower_bound(attribute.location);
    if (taken == owners.end() || taken->first >= end) {
      for (int32_t location = attribute.location; location < end; ++location) owners[location] = id;
    } else if (const ExprId value = read_through(tree, taken->second, attribute)) {
      gone.insert(tree[attribute.name]);
      make_private(attribute);
      tree.append(copies, build.statement(build.assign(build.variable(id), value)));
    } else {
      report_lack(translation, attribute.where, "attributes of different types at one location",
                  "give each a location of its own");
    }
  }
  run_before_main(shader, copies);

  // The start of the list follows the order of the globals.
  std::vector<InterfaceVariable>& inputs = translation.interface.inputs;
  std::vector<InterfaceVariable> removed;
  std::erase_if(inputs, [&](const InterfaceVariable& input) {
    if (gone.contains(input.name)) removed.emplace_back(input).is_removed = input.static_use;
    return gone.contains(input.name);
  });
  inputs.insert(inputs.end(), removed.begin(), removed.end());
}

}  // namespace glvet::desktop
