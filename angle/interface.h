// A compiled shader's declarations, in ANGLE's form.
#pragma once

#include <glvet/glvet.hpp>
#include <map>
#include <optional>

#include "GLSLANG/ShaderVars.h"

namespace glvet::angle {

struct Interface {
  std::vector<sh::ShaderVariable> attributes;
  std::vector<sh::ShaderVariable> uniforms;
  std::vector<sh::ShaderVariable> varyings;
  std::vector<sh::ShaderVariable> outputs;
  std::vector<sh::InterfaceBlock> blocks;
  std::map<std::string, std::string> names;
};

// Nothing if it would be too large: this form repeats a struct's fields at each use, so a short shader can ask for
// billions of them.
std::optional<Interface> describe_interface(const Shader& shader);

}  // namespace glvet::angle
