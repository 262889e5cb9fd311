// One worker process and the pipes to it. Nothing here blocks past its deadline or raises a signal in the host.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <string_view>

#include "broker/deadline.h"
#include "broker/descriptor.h"
#include "wire/frame.h"

namespace glvet::sandbox {

enum class Transfer { Done, Late, Ended, Malformed };

class Process {
 public:
  Process() = default;
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Call it once.
  Failure start(const Descriptor& program, int64_t memory_mib, int64_t cpu_seconds);
  // False in a forked copy of the host, which must leave the worker alone.
  bool is_ours() const { return owner_ == getpid(); }
  Clock::duration cpu_time() const;

  Transfer send(std::string_view frame, Deadline& deadline);
  Transfer receive(Inbox& inbox, Deadline& deadline);
  // Whether the worker has read none of the last frame.
  bool left_frame_unread() const;

  // Kills and reaps it. Gives how it ended, to follow "the worker".
  std::string stop();
  // Lets it idle until the host ends or calls exec, at the cost of two descriptors.
  void abandon();

 private:
  static constexpr int kAnyCore = -1;  // also what sched_getcpu gives if it fails

  Transfer wait_for(const Descriptor& pipe, short event, Deadline& deadline);
  void place(int core);

  pid_t owner_ = 0;
  pid_t pid_ = 0;
  Descriptor pidfd_;  // unlike the number, it can't come to mean another process if the host reaps our child
  Descriptor requests_;
  Descriptor requests_far_end_;  // While this is open, writing to a dead worker raises no SIGPIPE.
  Descriptor replies_;
  Descriptor lifeline_;
  int core_ = kAnyCore;
  size_t sent_ = 0;  // of the last frame
};

}  // namespace glvet::sandbox
