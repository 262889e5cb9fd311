#pragma once

#include <unistd.h>

#include <string>
#include <string_view>
#include <utility>

namespace glvet::sandbox {

// Owns a file descriptor. All are close-on-exec from their birth, as another thread may start a program at any time.
class Descriptor {
 public:
  Descriptor() = default;
  // Takes what a system call gave, which may be -1. It moves a low number out of the way of the worker's descriptors,
  // and of the standard ones in a host that has closed those.
  explicit Descriptor(int fd);
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor() {
    if (fd_ >= 0) close(fd_);
  }

  explicit operator bool() const { return fd_ >= 0; }
  int get() const { return fd_; }
  void leave_open() { fd_ = -1; }

 private:
  int fd_ = -1;
};

// What went wrong, as a line of ASCII. Empty if nothing did.
using Failure = std::string;

// "WHAT: the error's text". Bytes that a log can't hold become `?`.
Failure system_failure(std::string_view what, int error);

}  // namespace glvet::sandbox
