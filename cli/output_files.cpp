#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <list>
#include <system_error>

#include "files.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const std::string& path, int error) {
  throw UsageError("cannot write " + (path == "-" ? "standard output" : in_quotes(path)) + ": " +
                   std::generic_category().message(error));
}

// These give 0 or an errno.
int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0) return errno;
    text.remove_prefix(static_cast<size_t>(count));
  }
  return 0;
}

int write_and_close(int descriptor, std::string_view text) {
  if (descriptor < 0) return errno;
  const int error = write_all(descriptor, text);
  return close(descriptor) != 0 && error == 0 ? errno : error;
}

fs::perms permissions_for(const fs::file_status& existing) {
  if (fs::exists(existing)) return existing.permissions();
  const mode_t mask = umask(0);
  umask(mask);
  return static_cast<fs::perms>(0666 & ~mask);
}

// A file's new text, written beside it and then renamed over it.
class Replacement {
 public:
  explicit Replacement(const std::string& path) : path_(path) {
    std::error_code error;
    target_ = fs::weakly_canonical(path, error);  // A link stays a link.
    if (error) cannot_write(path, error.value());
  }
  ~Replacement() {
    if (!temporary_.empty()) unlink(temporary_.c_str());
  }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  void prepare(std::string_view text, fs::perms permissions) {
    std::string name = (target_.parent_path() / ".glvet-XXXXXX").string();
    const int descriptor = mkstemp(name.data());
    if (descriptor >= 0) temporary_ = name;
    if (const int error = write_and_close(descriptor, text)) cannot_write(path_, error);
    if (chmod(temporary_.c_str(), static_cast<mode_t>(permissions)) != 0) cannot_write(path_, errno);
  }

  void commit() {
    if (std::rename(temporary_.c_str(), target_.c_str()) != 0) cannot_write(path_, errno);
    temporary_.clear();
  }

 private:
  std::string path_;
  fs::path target_;
  std::string temporary_;
};

}  // namespace

void write_outputs(std::span<const Output> outputs) {
  std::list<Replacement> replacements;
  for (const auto& [path, text] : outputs) {
    std::error_code missing;
    const fs::file_status status = fs::status(path, missing);
    if (path == "-") {
      write_standard_output(text);
    } else if (fs::exists(status) && !fs::is_regular_file(status)) {  // A device or a pipe must not be replaced.
      if (const int error = write_and_close(open(path.c_str(), O_WRONLY), text)) cannot_write(path, error);
    } else {
      replacements.emplace_back(path).prepare(text, permissions_for(status));
    }
  }
  for (Replacement& replacement : replacements) replacement.commit();
}

void write_standard_output(std::string_view text) {
  if (const int error = write_all(STDOUT_FILENO, text)) cannot_write("-", error);
}

}  // namespace cli
