#pragma once

#include <ctime>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "corpus.h"

namespace bench {

// Keeps each shader's best time, by default in this thread's CPU seconds, so that a busy machine changes little.
class Contender {
 public:
  // `compile` gives whether it accepted the shader.
  Contender(std::string name, std::function<bool(const Sample&)> compile, clockid_t clock = CLOCK_THREAD_CPUTIME_ID);

  void run_round(std::span<const Sample> samples);

  const std::string& name() const { return name_; }
  size_t accepted() const { return accepted_; }
  double total() const;
  double percentile(size_t percent) const;

 private:
  std::string name_;
  std::function<bool(const Sample&)> compile_;
  clockid_t clock_;
  std::vector<double> best_;
  size_t accepted_ = 0;
};

void print_speeds(const std::vector<Sample>& samples, int rounds, std::initializer_list<const Contender*> contenders);

// Each task's least time by the wall clock. The tasks take turns.
std::vector<double> best_wall_times(int rounds, const std::vector<std::function<void()>>& tasks);

// Discards the program's output, and throws unless it succeeds.
void run_program(std::vector<std::string> arguments);

}  // namespace bench
