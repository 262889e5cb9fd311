#include "cost.h"

#include <string>

#include "checked_calls.h"

namespace glvet::fuzz {
namespace {

// For what has a small bound of its own, such as resetting the pools and filling the log.
constexpr uint64_t kFreeLoads = 500'000;
constexpr uint64_t kMostLoadsPerStep = 24;
constexpr uint64_t kGrades = 32;

thread_local uint64_t load_count = 0;

// libFuzzer takes these for coverage, so it keeps each input that comes a grade nearer to the bound.
[[gnu::section("__libfuzzer_extra_counters"), gnu::used]] uint8_t grades_reached[kGrades + 1];

}  // namespace

uint64_t loads_made() { return load_count; }

void check_cost(uint64_t loads, uint64_t steps) {
  if (loads == 0) return;
  const uint64_t bound = kFreeLoads + kMostLoadsPerStep * steps;
  require(loads <= bound, "the work is charged to the budget",
          std::to_string(loads) + " loads were made for " + std::to_string(steps) + " steps.");
  grades_reached[loads * kGrades / bound] = 1;
}

}  // namespace glvet::fuzz

// clang calls these before each load, and leaves functions with such names uninstrumented.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
void __sanitizer_cov_load1(const void* /*address*/) { ++glvet::fuzz::load_count; }
void __sanitizer_cov_load2(const void* /*address*/) { ++glvet::fuzz::load_count; }
void __sanitizer_cov_load4(const void* /*address*/) { ++glvet::fuzz::load_count; }
void __sanitizer_cov_load8(const void* /*address*/) { ++glvet::fuzz::load_count; }
void __sanitizer_cov_load16(const void* /*address*/) { ++glvet::fuzz::load_count; }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
