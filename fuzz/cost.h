// Holds the work that a call really does to the steps that it was charged, which shows work that no budget bounds.
// Real work is counted in loads from memory, so a finding repeats on any machine. A build has that count only if clang
// was given -fsanitize-coverage=trace-loads; any other counts nothing.
#pragma once

#include <cstdint>

namespace glvet::fuzz {

// Of this thread, so far.
uint64_t loads_made();

// Aborts if `loads` is more than `steps` of the work budget should take.
void check_cost(uint64_t loads, uint64_t steps);

}  // namespace glvet::fuzz
