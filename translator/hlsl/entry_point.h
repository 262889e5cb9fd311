// Writes a stage's signatures and `main`, which copies between them and the code's static variables. It works from
// plain values, so a link can write them again for the pair.
#pragma once

#include <string_view>

#include "hlsl/bindings.h"
#include "hlsl/signature.h"
#include "text/text_buffer.h"

namespace glvet::hlsl {

// The host's constants that an entry point reads.
constexpr std::string_view kFirstVertex = "gl_FirstVertex";
constexpr std::string_view kClipDistanceMask = "gl_ClipDistanceMask";

// The code's name for the shader's own `main`.
constexpr std::string_view kInnerMain = "_hmain";

// Fills in the bindings' inputs and outputs too.
void write_entry_point(Stage stage, const Packing& varyings, HlslBindings& bindings, TextBuffer& out);

}  // namespace glvet::hlsl
