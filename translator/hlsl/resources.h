// Gives each uniform that the code reads its bytes and registers, on first use, and lists them for the host.
//
// Every buffer is an array of uint4 in std140's layout, so nothing depends on how HLSL would pack it. A sampler takes
// no bytes: as a value it is the number of its texture's register, which a struct, an array or a parameter can hold.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics.h"
#include "hlsl/bindings.h"
#include "shader.h"
#include "std140.h"

namespace glvet::hlsl {

constexpr uint32_t kRegisterBytes = 16;

// Where a uniform, or a part of one, starts.
struct Address {
  uint32_t slot = 0;
  uint32_t offset = 0;
  uint32_t texture = 0;
  bool row_major = false;
};

// What a value takes up. The numbers saturate.
struct Extent {
  Std140 layout;
  uint32_t textures = 0;
};

// From one element of an array to the next.
struct Stride {
  uint32_t bytes;
  uint32_t textures;
};

class Resources {
 public:
  void reset(const Shader& shader, HlslBindings& bindings, Diagnostics& diagnostics);

  // Of the first block, for an array of blocks: each next one is in the next slot.
  Address address_of(VariableId uniform);
  Address address_of_field(Address structure, TypeId type, uint32_t position);
  Stride stride_of(TypeId array, bool row_major);
  Address add_constant(std::string_view name, TypeId type);
  // Of the constant that stands in for an integer texture's sampler.
  Address state_of(uint32_t texture) const { return states_[texture]; }

  // Warns of more registers than Direct3D 11 has.
  void check_slots();

 private:
  struct Placement {
    Address address;
    bool is_known = false;
  };
  struct FieldStart {
    uint32_t offset;
    uint32_t texture;
  };

  Extent extent_of(TypeId type, bool row_major);
  Extent lay_out_fields(const Struct& structure, bool row_major);
  Address place(const Variable& uniform);
  Address place_blocks(const Variable& blocks);
  Address allocate(Std140 layout);
  void list(TypeId type, Address address, std::vector<UniformBinding>& leaves);
  void list_texture(TypeId type);
  bool refuse_beyond(uint64_t count, uint32_t most, std::string_view what);

  const Tree* tree_ = nullptr;
  HlslBindings* bindings_ = nullptr;
  Diagnostics* diagnostics_ = nullptr;
  std::vector<Placement> placements_;
  std::vector<std::optional<Extent>> structs_;  // by struct, then by matrix order
  std::vector<FieldStart> fields_;              // likewise
  std::vector<Address> states_;
  std::string path_;
  Location where_{};  // of the uniform that was placed last
  size_t name_bytes_ = 0;
  int32_t open_buffer_ = -1;
  uint32_t open_bytes_ = 0;
  int32_t sampler_count_ = 0;
};

}  // namespace glvet::hlsl
