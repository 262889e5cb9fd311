// The text that engines put around an author's shader.
#pragma once

#include <glvet/glvet.hpp>
#include <span>

#include "includes.h"

namespace project {

bool is_built_in_prelude(std::string_view name);
bool is_three_prelude(std::string_view name);

// The macro that three.js defines when it declares `name`, as it does for some meshes and renderers; empty for others.
std::string_view three_macro_for(std::string_view name);
// The number that stands for one of three.js's counts of lights and planes, which only the running page knows.
std::string_view three_count(std::string_view macro);

// A built-in prelude other than "three", which is two. `shader` is the file that gets it.
MappedText built_in_prelude(std::string_view name, glvet::Stage stage, const TextFile& shader, Finder& finder);

// Puts `shader` in place of the prelude's `#pragma glvet shader`, or after it. The shader's `#version` stays first.
MappedText wrap_in_prelude(const MappedText& shader, const MappedText& prelude);

// Gives a library what its includer would: a `#version` unless it has one, default precisions and a `main`.
MappedText wrap_as_library(const MappedText& library, bool as_es300);

// Whether the text defines `main` outside any conditional.
bool always_has_main(std::string_view text);

}  // namespace project
