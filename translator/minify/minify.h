// The minifier rewrites what the GLSL printer wrote, so the printer has one way to spell things and pays nothing for
// it.
#pragma once

#include <string>

#include "glsl/dialect.h"
#include "interface.h"
#include "program_interface.h"
#include "text/namer.h"
#include "text/text_buffer.h"

namespace glvet {

// Lets the printer leave out the uniforms and inputs that only dropped code mentions.
void forget_static_use(Shader& shader);

// The names that both stages or the host must know stay as `interface` maps them.
std::string minify(std::string_view printed, const Shader& shader, Dialect dialect, ShaderInterface& interface);

// A WebGL shader that can replace the source. It takes a tree that no safety pass has seen.
std::string minify_for_shipping(Shader& shader, ShaderInterface& interface, Namer& names, TextBuffer& out);

// Settles the names that minify() had to leave, in the code and in the program's lists.
void shorten_interface_names(std::string& vertex, std::string& fragment, ProgramInterface& program);

}  // namespace glvet
