// The command's side of project/host.h, and what else it asks of the system.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "errors.h"

namespace cli {

using namespace project;  // NOLINT(google-build-using-namespace): the command is that folder's front

// Wrong usage, a request that can't be read, or a file that can't be read or written.
struct UsageError : std::runtime_error {
  explicit UsageError(const std::string& message, std::string blamed = {})
      : std::runtime_error(message), file(std::move(blamed)) {}
  std::string file;  // Lets a report on a pair blame the right one.
};

bool errors_go_to_terminal();
void write_standard_error(std::string_view text);

// Starts to note every file that the host is asked about, in place of earlier notes.
void note_files_from_now();
void wait_until_a_noted_file_changes();

}  // namespace cli
