#pragma once

#include <vector>

#include "corpus.h"

namespace bench {

// Times glvet validating and translating Direct3D 9 shaders, beside MojoShader translating them.
void compare_with_mojoshader(std::vector<Sample>& samples);

}  // namespace bench
