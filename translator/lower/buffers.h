// Gives each uniform that the code reads its bytes, on first use, and lists it for the host. Every buffer is an array
// of uvec4 in std140's layout, so nothing depends on how a target would pack it. A sampler takes no bytes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lower/lowering.h"
#include "std140.h"

namespace glvet::lower {

constexpr uint32_t kRegisterBytes = 16;

// Where a uniform, or a part of one, starts.
struct Address {
  uint32_t slot = 0;
  uint32_t offset = 0;
  bool row_major = false;
};

class BufferLayout {
 public:
  explicit BufferLayout(Lowering& lowering) : lowering_(lowering) {}

  // Of the first block, for an array of blocks: each next one is in the next slot. After a refusal it means nothing.
  Address address_of(VariableId uniform) {
    std::optional<Address>& known = addresses_[uniform.index];
    if (!known) known = place(uniform);
    return *known;
  }
  Address address_of_field(Address structure, TypeId type, uint32_t position);
  uint32_t stride_of(TypeId array, bool row_major) { return layout_of(array, row_major).array_stride; }

 private:
  Std140 layout_of(TypeId type, bool row_major);
  Address place(VariableId id);
  Address place_blocks(const Variable& blocks);
  Address allocate(Std140 layout);
  void list(TypeId type, Address address, std::vector<UniformBinding>& leaves);

  Lowering& lowering_;
  const Tree& tree_ = lowering_.tree;
  std::vector<BufferBinding>& buffers_ = lowering_.bindings.buffers;
  std::vector<std::optional<Address>> addresses_{tree_.variables.size()};
  // The structs' layouts and their fields' offsets, with an entry for each order of matrices.
  std::vector<std::optional<Std140>> structs_{size_t{2} * tree_.types.struct_count()};
  std::vector<uint32_t> field_offsets_ = std::vector<uint32_t>(size_t{2} * tree_.types.field_count());
  std::string path_;
  Location where_{};  // of the uniform that is being placed
  size_t name_bytes_ = 0;
  std::optional<uint32_t> open_buffer_;
  uint32_t open_bytes_ = 0;
};

}  // namespace glvet::lower
