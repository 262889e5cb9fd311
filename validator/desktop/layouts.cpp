// What may stand inside `layout(...)`. Unlike GLSL ES, desktop GLSL ignores the case of these words.
#include <algorithm>

#include "desktop/checker.h"

namespace glvet::desktop {
namespace {

void read_layout_number(Context& context, const Expr& item, int32_t most, int32_t& into) {
  if (into >= 0) context.report(Diag::ConflictingLayout, item.where);
  if (context.has(Trait::Locations) || context.require(Extension::ExplicitLocations, item.name(), item.where)) {
    read_number(context, item, 0, most, into);
  }
}

}  // namespace

void read_layout(Context& context, const Expr& item, Layout& layout) {
  std::string name(context.tree[item.name()]);
  std::ranges::transform(name, name.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c; });
  const bool is_fragment = context.shader.stage == Stage::Fragment;
  if (name == "location") return read_layout_number(context, item, INT32_MAX, layout.location);
  if (name == "index" && is_fragment) return read_layout_number(context, item, 1, layout.index);
  if (name == "max_vertices" || name == "points" || name.starts_with("line") || name.starts_with("triangle")) {
    context.report(Diag::DesktopStage, item.where, {item.name()});
    return;
  }

  const bool is_packing = name == "std140" || name == "shared" || name == "packed";
  const bool is_order = name == "row_major" || name == "column_major";
  const bool is_convention = name == "origin_upper_left" || name == "pixel_center_integer";
  if (item.first || !(is_packing || is_order || is_convention)) {
    context.report(Diag::UnknownLayout, item.where, {item.name()});
  } else if (is_convention) {
    context.require(Trait::FragCoordLayouts, "a layout of gl_FragCoord", item.where);
    (name.front() == 'o' ? layout.origin_upper_left : layout.pixel_center_integer) = true;
  } else if (context.has(Trait::UniformBlocks) || context.require(Extension::UniformBuffers, item.name(), item.where)) {
    layout.std140 |= is_packing;
    if (is_packing)
      layout.packing = name == "std140"   ? BlockPacking::Std140
                       : name == "shared" ? BlockPacking::Shared
                                          : BlockPacking::Packed;
    if (is_order) layout.row_major = name.front() == 'r';
  }
}

}  // namespace glvet::desktop
