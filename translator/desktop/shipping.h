// What shipping adds for a shader that was ported from desktop GLSL.
#pragma once

#include "interface.h"
#include "shader.h"

namespace glvet::desktop {

// Gives the interface names that WebGL takes, which are the author's wherever it allows them. An author's name may
// hide a built-in function, as in `uniform sampler2D texture;`: calls of that function then go through helpers that are
// printed ahead of the globals. No pass may follow.
void prepare_to_ship(Shader& shader);

// The same names, for the lists.
void map_to_shipped_names(ShaderInterface& interface);

}  // namespace glvet::desktop
