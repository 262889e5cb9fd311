// Reports for people.
#pragma once

#include <string>
#include <string_view>

#include "../job.h"

namespace project {

// Every step's diagnostics, as clang lays them out.
std::string text_diagnostics(const Job& job, const Outcome& outcome);
std::string text_reflection(const glvet::Program& program);
// The command's own complaint.
std::string text_error(std::string_view why);
// What a valid program's uniforms hold, and each stage's constant table; nothing for GLSL.
std::string text_registers(const Job& job, const Outcome& outcome);
// Of a valid describe_effect().
std::string text_effect(const glvet::Result& listing);

}  // namespace project
