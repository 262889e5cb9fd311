// The link rules in which desktop GLSL differs.
#pragma once

#include "link/linker.h"

namespace glvet::desktop {

// In place of the rules on versions and varyings. False if the other rules can't be judged.
bool match_stages(Linker& linker);
// In place of WebGL's packing, for code that goes to a desktop driver.
void check_varying_components(Linker& linker);

}  // namespace glvet::desktop
