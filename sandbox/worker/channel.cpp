#include "worker/channel.h"

#include <unistd.h>

#include <cstdlib>

#include "assertion.h"
#include "wire/launch.h"

namespace glvet::sandbox {
namespace {

// The one signal handler restarts its calls, so there is no EINTR.
size_t count_or_exit(ssize_t count) {
  if (count <= 0) _exit(EXIT_FAILURE);
  return static_cast<size_t>(count);
}

}  // namespace

void send_frame(std::string_view frame) {
  while (!frame.empty()) frame.remove_prefix(count_or_exit(write(kReplyFd, frame.data(), frame.size())));
}

void receive_frame(Inbox& inbox) {
  inbox.start();
  Inbox::State state = Inbox::State::Partial;
  while (state == Inbox::State::Partial) {
    const std::span<char> room = inbox.room();
    state = inbox.add(count_or_exit(read(kRequestFd, room.data(), room.size())));
  }
  GLVET_ASSERT(state == Inbox::State::Complete);
}

}  // namespace glvet::sandbox
