// The qualifiers of uniforms that WebGL doesn't compare between the stages, and drivers do.
#pragma once

#include "back_end.h"
#include "glsl/dialect.h"
#include "shader.h"

namespace glvet {

// Drops `row_major` from a member that holds no matrix. If the stages of a linked pair may give one sampler two
// precisions, raises every sampler to the higher; a struct's type can serve several uniforms, so one alone won't do.
void match_uniform_qualifiers(Shader& shader, Dialect dialect, const LinkedPair* pair);

// Whether the samplers have other precisions in this pair than alone.
bool link_changes_samplers(Dialect dialect, const LinkedPair& pair);

}  // namespace glvet
