#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "environment.h"

namespace glvet {

// The spec, extensions and limits of a batch request.
inline Environment environment_of(const nlohmann::json& request) {
  Environment environment;
  const std::string spec = request.at("spec");
  environment.spec = spec == "webgl1" ? Spec::WebGL1 : spec == "desktop" ? Spec::Desktop : Spec::WebGL2;
  for (const std::string name : request.value("extensions", nlohmann::json::array())) {
    for (const ExtensionInfo& extension : kExtensions) {
      if (extension.webgl_name == name) environment.extensions.add(extension.id);
    }
  }
  const auto limits = request.value("limits", nlohmann::json::object());
  for (uint8_t index = 0; index < kLimitCount; ++index) {
    environment.limits[Limit{index}] = limits.value(std::string(kLimits[index].name), kLimits[index].desktop);
  }
  return environment;
}

}  // namespace glvet
