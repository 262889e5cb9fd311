// Ports a desktop shader to its target, before any other pass. For every target but desktop GLSL the tree is then one
// that WebGL 2 could have given: ES 3.00's types, built-ins and extensions, under names that may be desktop GLSL's.
// A desktop target keeps what it has itself, such as its samplers, but never the fixed-function state.
#pragma once

#include "back_end.h"

namespace glvet::desktop {

// False after a refusal, which it reports. It runs before the interface is mapped, and may add to it.
bool port(const Translation& translation);

// Whether the stage needs another translation to link with the other.
bool needs_pairing(Stage stage, const LinkedPair& pair);

// The passes that follow call the ported tree "validate". This shows it to `observer` as "desktop".
PassObserver observer_after_port(const PassObserver& observer);

}  // namespace glvet::desktop
