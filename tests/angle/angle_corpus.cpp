// Reads corpus cases on standard input, and fails unless each stage gets its expected verdict through ANGLE's API.
#include <iostream>
#include <nlohmann/json.hpp>

#include "host.h"

namespace {

using Json = nlohmann::json;

Host host_for(const Json& item) {
  Host host;
  host.spec = item.at("spec") == "webgl1" ? SH_WEBGL_SPEC : SH_WEBGL2_SPEC;
  const Json limits = item.value("limits", Json::object());
  const Json extensions = item.value("extensions", Json::array());
  const auto has = [&](const char* name) { return static_cast<int>(std::ranges::count(extensions, Json(name))); };

  ShBuiltInResources& resources = host.resources;
  resources.MaxVertexAttribs = limits.value("MAX_VERTEX_ATTRIBS", 16);
  resources.MaxVertexUniformVectors = limits.value("MAX_VERTEX_UNIFORM_VECTORS", 4096);
  resources.MaxFragmentUniformVectors = limits.value("MAX_FRAGMENT_UNIFORM_VECTORS", 4096);
  resources.MaxDrawBuffers = limits.value("MAX_DRAW_BUFFERS", 8);
  resources.ANGLE_multi_draw = has("WEBGL_multi_draw");
  resources.EXT_blend_func_extended = has("WEBGL_blend_func_extended");
  resources.EXT_draw_buffers = has("WEBGL_draw_buffers");
  resources.EXT_frag_depth = has("EXT_frag_depth");
  resources.EXT_shader_texture_lod = has("EXT_shader_texture_lod");
  resources.OES_standard_derivatives = has("OES_standard_derivatives");
  resources.OVR_multiview2 = has("OVR_multiview2");
  return host;
}

}  // namespace

int main() {
  size_t judged = 0;
  size_t wrong = 0;
  for (std::string line; std::getline(std::cin, line);) {
    const Json item = Json::parse(line);
    Host host = host_for(item);
    for (const auto& [name, stage] : {std::pair("vertex", kVertex), std::pair("fragment", kFragment)}) {
      if (!item.at("expect").contains(name)) continue;
      ++judged;
      if (host.compile(stage, item.at(name)) == item.at("expect").at(name).get<bool>()) continue;
      ++wrong;
      std::cout << item.at("id") << ": the " << name << " shader's verdict is wrong\n" << host.log();
    }
  }
  std::cout << judged - wrong << " of " << judged << " compile verdicts agree through ANGLE's API\n";
  return judged > 0 && wrong == 0 ? 0 : 1;
}
