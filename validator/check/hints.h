// Notes for the error that was just reported. Most carry a fix.
#pragma once

#include "check/expressions.h"

namespace glvet {

// Each of these adds a note, or gives false if it has nothing to say.
bool suggest_glsl_name(Context& context, NameId name, Location where);
bool explain_declaration_below(Context& context, NameId name, Wanted wanted);
bool explain_ended_scope(Context& context, NameId name);

// Adds a note to a constructor such as `vec4(color)`.
void suggest_more_components(Context& context, const Expr& constructor, TypeId type, uint32_t supplied);
// Adds a note to `matrix * position`, where the vector is one component short.
void suggest_homogeneous(Context& context, const Expr& product);
// Offers a line for the top of the shader, below `#version` and `#extension`.
void suggest_top_line(Context& context, std::initializer_list<std::string_view> parts);

}  // namespace glvet
