// The steps of port(). Each one's contract is at the top of its file.
#pragma once

#include "back_end.h"

namespace glvet::desktop {

// The `#version` of a desktop GLSL target; 0 for any other.
inline uint32_t native_version(Target target) { return has_trait(target, TargetTrait::Es) ? 0 : info(target).version; }

void refuse_what_target_lacks(const Translation& translation);
void report_lack(const Translation& translation, Location where, std::string_view what, std::string_view remedy);
void port_attributes(const Translation& translation);
void clip_by_distances(const Translation& translation);
void pair_varyings(const Translation& translation);
void port_lookups(Shader& shader, Target target);
void port_sequences(Shader& shader);
void port_fragment_outputs(const Translation& translation, bool has_many_buffers);
void rewrite_endless_loops(Shader& shader);

// None if the shader has no such global.
VariableId global_named(const Shader& shader, NameId name);
InterfaceVariable* listed_as(std::vector<InterfaceVariable>& list, std::string_view name);

}  // namespace glvet::desktop
