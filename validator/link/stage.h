// One stage's interface, with the sizes of its structs worked out once.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "link/link.h"
#include "std140.h"

namespace glvet {

// What a variable amounts to, with all its elements and fields. The counts saturate.
struct Footprint {
  uint32_t leaves = 0;  // its entries in a flattened list
  uint32_t vectors = 0;
  uint32_t samplers = 0;
  uint32_t nesting = 0;
  bool has_matrix = false;
};

class LinkStage {
 public:
  explicit LinkStage(LinkInput input);

  const ShaderInterface& interface() const { return input_.interface; }
  const ShaderInterface* operator->() const { return &input_.interface; }
  std::string_view source() const { return input_.source; }
  bool is_vertex() const { return interface().stage == Stage::Vertex; }
  std::string_view stage_name() const { return is_vertex() ? "vertex" : "fragment"; }

  const InterfaceStruct& struct_of(const InterfaceVariable& variable) const {
    return interface().structs[variable.structure];
  }
  Footprint footprint(const InterfaceVariable& variable) const;
  Std140 element_layout(const InterfaceVariable& variable, bool row_major) const;
  Std140 layout(const InterfaceVariable& variable, bool row_major) const {
    return std140_array(element_layout(variable, row_major), variable.array_length);
  }
  // A variable's type as an author would write it: `vec3`, `Light[4]`.
  std::string describe_type(const InterfaceVariable& variable) const;

 private:
  struct Measured {
    Footprint footprint;
    std::array<Std140, 2> layouts;  // by whether the member that holds it is row-major
  };

  LinkInput input_;
  std::vector<Measured> structs_;
};

constexpr std::string_view kDrawIdName = "gl_DrawID";

inline uint32_t element_count(const InterfaceVariable& variable) { return std::max(variable.array_length, 1U); }

// Null if the source doesn't mention it.
const InterfaceVariable* find_builtin(const std::vector<InterfaceVariable>& list, std::string_view name);

}  // namespace glvet
