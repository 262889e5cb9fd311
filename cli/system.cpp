#include "system.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "descriptors.h"

namespace cli {
namespace {

// What changes when a file does: its kind and, if its contents were used, their time, size and identity.
std::array<int64_t, 5> signature_of(const std::string& path, bool is_read) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return {};
  if (!is_read) return {status.st_mode & S_IFMT};
  return {status.st_mode, status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size,
          static_cast<int64_t>(status.st_ino)};
}

std::mutex noted_mutex;
std::optional<std::map<std::pair<std::string, bool>, std::array<int64_t, 5>>> noted;

void note_file(const std::string& path, bool is_read) {
  const std::lock_guard lock(noted_mutex);
  if (noted && !noted->contains({path, is_read})) (*noted)[{path, is_read}] = signature_of(path, is_read);
}

std::string_view environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

struct Close {
  void operator()(FILE* file) const { std::fclose(file); }
};

}  // namespace

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0 && environment_variable("TERM") != "dumb"; }

// There is nowhere to report a failure to.
void write_standard_error(std::string_view text) { write_all(STDERR_FILENO, text); }

void note_files_from_now() { noted.emplace(); }

// Polling works on every file system, and sees a file that an editor renames into place.
void wait_until_a_noted_file_changes() {
  const auto is_same = [](const auto& entry) {
    return signature_of(entry.first.first, entry.first.second) == entry.second;
  };
  do {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  } while (std::ranges::all_of(noted.value(), is_same));
}

}  // namespace cli

namespace project::host {

Status status(const std::string& path) {
  using std::filesystem::file_type;
  cli::note_file(path, false);
  std::error_code error;
  const file_type own = std::filesystem::symlink_status(path, error).type();
  const bool is_link = own == file_type::symlink;
  const file_type type = is_link ? std::filesystem::status(path, error).type() : own;
  if (error) return {Kind::Missing, is_link, error.message()};
  return {type == file_type::regular ? Kind::File : type == file_type::directory ? Kind::Folder : Kind::Other, is_link};
}

Contents read(const std::string& path, size_t most) {
  cli::note_file(path, true);
  const std::unique_ptr<FILE, cli::Close> opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  if (path != "-" && !opened) return {"", std::generic_category().message(errno)};
  std::string bytes;
  std::array<char, 1 << 16> buffer;
  while (const ssize_t count = cli::read_some(opened ? fileno(opened.get()) : STDIN_FILENO, buffer)) {
    if (count < 0) return {"", std::generic_category().message(errno)};
    if (bytes.size() + static_cast<size_t>(count) > most) return {"", "", true};
    bytes.append(buffer.data(), static_cast<size_t>(count));
  }
  return {std::move(bytes)};
}

Listing list(const std::string& folder) {
  cli::note_file(folder, true);
  Listing listing;
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder, error); !error && at != end(at); at.increment(error)) {
    std::error_code unknown;  // It may then be a folder.
    const bool is_folder = !at->is_symlink(unknown) && at->is_directory(unknown);
    listing.names.push_back(at->path().filename().string() + (is_folder || unknown ? "/" : ""));
  }
  if (error) listing.problem = error.message();
  return listing;
}

std::string real_path(const std::string& path) {
  cli::note_file(path, false);
  std::error_code error;
  const std::string real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return real.size() > 1 && real.ends_with('/') ? real.substr(0, real.size() - 1) : real;
}

bool wants_colour() { return cli::errors_go_to_terminal() && cli::environment_variable("NO_COLOR").empty(); }

void refuse(const std::string& message, const std::string& file) { throw cli::UsageError(message, file); }

void fail(const std::string& message) { throw std::runtime_error(message); }

}  // namespace project::host
