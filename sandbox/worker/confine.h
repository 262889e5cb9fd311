#pragma once

#include <string>

namespace glvet::sandbox {

// A worker calls these in order, before it reads anything. Each gives what went wrong, or an empty string.

// Everything but the filter: descriptors, the environment, limits, privileges, the tie to the broker and Landlock.
std::string isolate(int argc, char** argv);
// From here on, a system call that policy.cpp doesn't list kills the process.
std::string load_policy();

// Tells the broker that the worker is confined, or else why it isn't, and then exits.
void announce(const std::string& failure);

}  // namespace glvet::sandbox
