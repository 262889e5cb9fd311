#include "timing.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace bench {
namespace {

double seconds(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

}  // namespace

Contender::Contender(std::string name, std::function<bool(const Sample&)> compile, clockid_t clock)
    : name_(std::move(name)), compile_(std::move(compile)), clock_(clock) {}

void Contender::run_round(std::span<const Sample> samples) {
  best_.resize(samples.size(), HUGE_VAL);
  accepted_ = 0;
  for (size_t index = 0; index < samples.size(); ++index) {
    const double start = seconds(clock_);
    if (compile_(samples[index])) ++accepted_;
    best_[index] = std::min(best_[index], seconds(clock_) - start);
  }
}

double Contender::total() const { return std::accumulate(best_.begin(), best_.end(), 0.0); }

double Contender::percentile(size_t percent) const {
  std::vector<double> sorted = best_;
  std::ranges::sort(sorted);
  return sorted[(sorted.size() * percent + 99) / 100 - 1];  // by nearest rank
}

void print_speeds(const std::vector<Sample>& samples, int rounds, std::initializer_list<const Contender*> contenders) {
  double megabytes = 0;
  for (const Sample& sample : samples) megabytes += static_cast<double>(sample.source.size()) / 1e6;
  std::printf("%zu shaders, %.1f MB; each one's best CPU time of %d rounds\n\n", samples.size(), megabytes, rounds);
  std::printf("%-24s %8s %11s %11s %9s\n", "", "MB/s", "median us", "99th us", "accepted");
  for (const Contender* one : contenders) {
    std::printf("%-24s %8.1f %11.1f %11.1f %9zu\n", one->name().c_str(), megabytes / one->total(),
                one->percentile(50) * 1e6, one->percentile(99) * 1e6, one->accepted());
  }
  std::printf("\n");
}

std::vector<double> best_wall_times(int rounds, const std::vector<std::function<void()>>& tasks) {
  std::vector<double> best(tasks.size(), HUGE_VAL);
  for (int round = 0; round < rounds; ++round) {
    for (size_t index = 0; index < tasks.size(); ++index) {
      const double start = seconds(CLOCK_MONOTONIC);
      tasks[index]();
      best[index] = std::min(best[index], seconds(CLOCK_MONOTONIC) - start);
    }
  }
  return best;
}

void run_program(std::vector<std::string> arguments) {
  std::vector<char*> argv;
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (error != 0 || waitpid(child, &status, 0) < 0 || status != 0) throw std::runtime_error(arguments[0] + " failed");
}

}  // namespace bench
