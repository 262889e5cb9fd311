// The host, as web/package/tools/module.js gives it.
#include "../host.h"

#define HOST_IMPORT(name) extern "C" __attribute__((import_module("host"), import_name(#name)))

// A question's answer is a problem, a NUL and the value. `host_ask` gives its length, and `host_take` copies it.
HOST_IMPORT(ask) size_t host_ask(int question, const char* path, size_t length, size_t most);
HOST_IMPORT(take) void host_take(char* answer);
HOST_IMPORT(refuse)
[[noreturn]] void host_refuse(const char* message, size_t length, const char* file, size_t file_length);

namespace project::host {
namespace {

enum Question { AsksStatus, AsksContents, AsksListing, AsksRealPath, AsksColour };

Contents ask(Question question, const std::string& path, size_t most = 0) {
  std::string answer(host_ask(question, path.data(), path.size(), most), '\0');
  host_take(answer.data());
  std::string problem = answer.substr(0, answer.find('\0'));
  answer.erase(0, problem.size() + 1);
  return {std::move(answer), std::move(problem)};
}

}  // namespace

// The value is two bytes: the kind, and whether it is a link.
Status status(const std::string& path) {
  const auto [value, problem, unused] = ask(AsksStatus, path);
  return {static_cast<Kind>(value[0]), value[1] != 0, problem};
}

Contents read(const std::string& path, size_t most) {
  Contents contents = ask(AsksContents, path, most);
  contents.is_too_large = contents.bytes.size() > most;
  return contents;
}

// A NUL ends each name.
Listing list(const std::string& folder) {
  const auto [value, problem, unused] = ask(AsksListing, folder);
  Listing listing = {{}, problem};
  for (size_t start = 0, end = 0; (end = value.find('\0', start)) != std::string::npos; start = end + 1) {
    listing.names.push_back(value.substr(start, end - start));
  }
  return listing;
}

std::string real_path(const std::string& path) { return ask(AsksRealPath, path).bytes; }

bool wants_colour() { return !ask(AsksColour, "").bytes.empty(); }

void refuse(const std::string& message, const std::string& file) {
  host_refuse(message.data(), message.size(), file.data(), file.size());
}

void fail(const std::string& /*message*/) { __builtin_trap(); }

}  // namespace project::host
