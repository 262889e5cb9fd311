// Bytecode as Direct3D's assembly language.
#pragma once

#include <string>
#include <string_view>

#include "d3d9/bytecode.h"

namespace glvet::d3d9 {

std::string register_name(Profile profile, Bank bank, uint32_t number);
std::string hex_token(uint32_t token);
std::string float_text(uint32_t bits);

// As much of it as was decoded.
std::string instruction_text(Profile profile, const Instruction& instruction);

// A line for each instruction, with its byte offset. Unless `is_whole`, the rest is shown as tokens.
void append_listing(std::string_view bytes, const Program& program, bool is_whole, std::string& out);

}  // namespace glvet::d3d9
