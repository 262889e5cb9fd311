#pragma once

#include "shader.h"

namespace glvet::lower {

// Replaces each `continue` that `least_depth` or more switches part from its loop by a flag and `break`.
//   before:  switch (n) { case 0: continue; }
//   after:   { bool t = false;  switch (n) { case 0: { t = true; break; } }  if (t) { continue; } }
void move_continues_out_of_switches(Shader& shader, uint32_t least_depth);

// Makes each run of cases that fall through one case. Nothing is repeated. Needs hoist_from_switches, and pure
// selectors.
//   before:  case 0: a(); default: b(); case 1: c(); break;
//   after:   case 0: default: case 1: { int t = 1; if (s == 0) t = 0; if (s == 1) t = 2;
//                                       if (t <= 0) { a(); } if (t <= 1) { b(); } c(); break; }
// Afterwards a switch holds only labels and blocks. Each block follows a label and ends in a jump. There is a
// `default`, as WGSL and SPIR-V ask, and another label, as FXC does.
void end_fall_through(Shader& shader);

}  // namespace glvet::lower
