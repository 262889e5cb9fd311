// The qualifiers of varyings, where WebGL lets the stages differ and a dialect doesn't.
#pragma once

#include "back_end.h"
#include "glsl/dialect.h"
#include "shader.h"

namespace glvet {

// For a linked pair, makes the two ends agree: the vertex shader decides `invariant`, and the fragment shader decides
// `centroid` and `sample`. A lone stage must link with any partner, so it loses what could differ.
void match_stage_qualifiers(Shader& shader, Dialect dialect, Switches switches, const LinkedPair* pair);

// Whether a stage's varyings have other qualifiers in this pair than alone.
bool link_changes_varyings(Stage stage, Dialect dialect, Switches switches, const LinkedPair& pair);

}  // namespace glvet
