// A stage's input and its output may share a usage, so those that are no varyings have a tag before their names.
#pragma once

#include <string>
#include <string_view>

namespace glvet::d3d9 {

constexpr std::string_view kVertexInputTag = "in_";
constexpr std::string_view kPixelOutputTag = "out_";

// Leaves the usage, which is what the lists show. Call it once the translator has made the mapped name.
inline void remove_port_tag(std::string& name) {
  for (const std::string_view tag : {kVertexInputTag, kPixelOutputTag}) {
    if (name.starts_with(tag)) name.erase(0, tag.size());
  }
}

}  // namespace glvet::d3d9
