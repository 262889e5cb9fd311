// Packs varyings into four-component locations. A fragment stage's layout depends on that stage alone, and a link
// translates the vertex stage again to match it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lower/helper.h"

namespace glvet::lower {

// A scalar or a vector of an input or an output: an array's element, a struct's field or a matrix's column.
struct Row {
  PortBinding port;
  VariableId variable;  // none for what the fragment stage reads and the vertex stage lacks
  Value place;
};

// Adds a variable's rows, each at the next location, and stops once there are more than `most` in all.
void list_rows(Tree& tree, VariableId variable, size_t most, std::vector<Row>& rows);

class VaryingPacker {
 public:
  explicit VaryingPacker(Lowering& lowering) : lowering_(lowering) {}

  // Puts the rows where the fragment stage has them. `outputs` are all of the vertex stage's.
  void follow(const Bindings& fragment, std::span<const VariableId> outputs);
  // Finds room for these too. False if some of their rows have none.
  bool add(std::vector<VariableId> variables);

  // Declares a port for each location, and has `main` copy between it and its rows. A flat one is a uvec4 of bits.
  void read_in(Helper& main);
  void write_out(Helper& main);

  const std::vector<Row>& rows() const { return rows_; }
  VariableId port_at(uint32_t location) const { return ports_[location]; }

 private:
  struct Location {
    Interpolation interpolation;
    Sampling sampling;
    uint32_t used;
  };

  bool place(PortBinding& port);
  void declare_ports(Storage storage);

  Lowering& lowering_;
  Tree& tree_ = lowering_.tree;
  std::vector<Row> rows_;
  std::vector<Location> locations_;
  std::vector<VariableId> ports_;
};

// A new input or output of the stage, listed in the Lowering.
VariableId add_port(Lowering& lowering, Variable port);

// Whether the path is the variable or a part of it, as "a[1].b" is of "a". A desktop varying's own name may be "B.m".
bool is_path_in(std::string_view path, std::string_view variable);

}  // namespace glvet::lower
