// What passes between the stages, or to transform feedback, fits in MAX_VARYING_VECTORS rows.
#include "link/linker.h"
#include "link/packing.h"

namespace glvet {
namespace {

bool takes_room(const InterfaceVariable& builtin) {
  if (builtin.name == "gl_ClipDistance" || builtin.name == "gl_CullDistance") return true;
  return builtin.active && builtin.name != "gl_Position" && builtin.name != "gl_ViewID_OVR";
}

class PackingList {
 public:
  explicit PackingList(uint32_t row_count) : row_count_(row_count) {}

  // A struct is packed as its fields.
  void add(Declared owner, const InterfaceVariable& part) {
    // Even scalars could not all fit by now, so many varyings of one large struct cost no more than this.
    if (items_.size() > std::min<uint64_t>(uint64_t{row_count_} * 4, kMaxItems)) return;
    if (part.type) {
      items_.push_back({part.type, element_count(part)});
      owners_.push_back(owner);
    } else {
      for (const InterfaceVariable& field : owner.stage->struct_of(part).fields) add(owner, field);
    }
  }

  void check(Linker& linker) const {
    if (items_.size() > kMaxItems) {
      linker.report(Diag::InterfaceTooLarge, owners_.back());
    } else if (const std::optional<size_t> index = find_unpackable(items_, row_count_)) {
      linker.report(Diag::TooManyVaryings, owners_[*index], {int64_t{row_count_}});
    }
  }

 private:
  // For a host that claims a limit far beyond any device's.
  static constexpr size_t kMaxItems = 16384;

  uint32_t row_count_;
  std::vector<PackingItem> items_;
  std::vector<Declared> owners_;
};

}  // namespace

void check_varying_packing(Linker& linker, const std::vector<Capture>& captures) {
  PackingList list(linker.limit(Limit::VaryingVectors));
  NameIndex packed;
  const auto pack = [&](Declared varying) {
    if (packed.add(varying->name, varying) == nullptr) list.add(varying, *varying);
  };

  // The vertex shader's order breaks ties.
  const NameIndex inputs(linker.fragment(), linker.fragment()->inputs);
  for (const InterfaceVariable& output : linker.vertex()->outputs) {
    const Declared* input = inputs.find(output.name);
    if (output.is_builtin ? takes_room(output) : input != nullptr && (*input)->static_use) {
      pack({&linker.vertex(), &output});
    }
  }
  for (const InterfaceVariable& input : linker.fragment()->inputs) {
    if (input.is_builtin ? takes_room(input) : input.static_use) pack({&linker.fragment(), &input});
  }
  for (const auto [output, leaf] : captures) {
    if (!output->is_builtin && packed.find(output->name) == nullptr) list.add({&linker.vertex(), output}, *leaf);
  }
  list.check(linker);
}

}  // namespace glvet
