// What WebGL and browsers add to the language: a file for each rule. A rule reads the checker's Facts and the pools,
// and runs even after errors, so it must pass over whatever has no type.
#pragma once

#include "check/context.h"

namespace glvet {

void check_reserved_names(Context& context);
void check_es_limits(Context& context);
void check_constant_indices(Context& context);
void check_sequence_operands(Context& context);
void check_endless_loops(Context& context);
void check_global_initializers(Context& context);
void check_invariance(Context& context);
void check_stage_locations(Context& context);
void check_texel_offsets(Context& context);
void check_variable_sizes(Context& context);
// Needs the whole shader. Fills in Shader::functions.
void check_call_graph(Context& context);
void rename_structs(Context& context);

// The checker asks these on the spot: it must not build what they refuse, or there is no variable to judge later.
bool check_struct_shape(Context& context, const Struct& structure);
bool check_private_size(Context& context, TypeId type, Location where);
void check_invariant_storage(Context& context, Storage storage, Location where);

}  // namespace glvet
