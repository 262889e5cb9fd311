#pragma once

#include <map>
#include <set>

#include "nodes.h"

namespace glvet::desktop {

// How a member of an `in` or `out` block is interpolated.
struct MemberQualifiers {
  Interpolation interpolation{};
  Sampling sampling{};
  bool states_interpolation = false;
  bool is_invariant = false;
};

// What the checker notes about one desktop shader. The keys are the indices of handles.
struct Notes {
  std::map<uint32_t, FunctionId> newest_overloads;  // by name
  std::map<uint32_t, VariableId> state_variables;   // by name
  std::map<uint32_t, TypeId> state_structs;         // by name
  std::map<uint32_t, uint32_t> variable_extents;    // of unsized arrays: one more than the highest index so far
  std::map<uint32_t, uint32_t> member_extents;      // the same, by field
  std::map<uint32_t, MemberQualifiers> members;     // by field
  std::map<uint32_t, NameId> block_names;           // by the instance of an `in` or `out` block
  std::set<std::pair<uint32_t, Storage>> blocks;    // the names that each kind of block has taken
  std::set<uint32_t> redeclared;                    // the names of built-ins
  BlockPacking default_packing = BlockPacking::Shared;
  bool is_in_block = false;
  bool has_per_vertex = false;
  bool has_integer_pixel_centers = false;
};

}  // namespace glvet::desktop
