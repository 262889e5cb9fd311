#pragma once

#include <algorithm>
#include <chrono>

namespace glvet::sandbox {

using Clock = std::chrono::steady_clock;

// The time that a worker has left, not counting time for which the host was stopped or frozen. No clock leaves that
// out, so the broker sleeps in short naps and counts a far longer gap between two looks as one nap.
class Deadline {
 public:
  explicit Deadline(std::chrono::milliseconds allowed)
      : left_(allowed), nap_(std::clamp(allowed / kFewestNaps, kShortestNap, kLongestNap)) {}

  // How long to sleep before calling has_passed again.
  std::chrono::milliseconds nap() const { return nap_; }

  bool has_passed() {
    const Clock::time_point now = Clock::now();
    const Clock::duration gap = now - last_look_;
    last_look_ = now;
    left_ -= gap > nap_ + kSchedulingDelay ? nap_ : gap;
    return left_ <= Clock::duration::zero();
  }

 private:
  static constexpr int kFewestNaps = 50;
  static constexpr std::chrono::milliseconds kShortestNap{1};
  static constexpr std::chrono::milliseconds kLongestNap{10};
  static constexpr std::chrono::milliseconds kSchedulingDelay{20};

  Clock::duration left_;
  std::chrono::milliseconds nap_;
  Clock::time_point last_look_ = Clock::now();
};

}  // namespace glvet::sandbox
