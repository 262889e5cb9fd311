#pragma once

#include <string>

#include "shader.h"

namespace glvet {

// Checks types and shape: what holds of a valid shader, and after every pass. Gives a line for each fault.
std::string verify_tree(const Shader& shader);

}  // namespace glvet
