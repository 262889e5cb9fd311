#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include "broker/own_worker.h"
#include "wire/launch.h"

namespace glvet::sandbox {
namespace {

// With a final slash. The kernel's path is absolute and current; dladdr's may be relative to a folder that the host
// has left. /proc/self is the main thread, whose maps are empty once it has exited.
std::string own_folder() {
  std::FILE* maps = std::fopen("/proc/thread-self/maps", "re");
  if (maps == nullptr) return "";
  const auto own_address = reinterpret_cast<uintptr_t>(&own_folder);
  std::string path;
  char* line = nullptr;
  size_t capacity = 0;
  while (path.empty() && getline(&line, &capacity, maps) > 0) {
    uintptr_t start = 0;
    uintptr_t end = 0;
    int path_offset = 0;
    std::sscanf(line, "%" SCNxPTR "-%" SCNxPTR " %*s %*s %*s %*s %n", &start, &end, &path_offset);
    if (start <= own_address && own_address < end) path = line + path_offset;
  }
  std::free(line);
  std::fclose(maps);
  return path.substr(0, path.rfind('/') + 1);
}

}  // namespace

Failure open_own_worker(Descriptor& program) {
  const std::string folder = own_folder();
  if (folder.empty()) return "cannot find the library's folder in /proc/thread-self/maps";
  const Failure as_installed = open_worker(folder + "glvet/" + kWorkerName, program);
  return as_installed.empty() || open_worker(folder + kWorkerName, program).empty() ? "" : as_installed;
}

}  // namespace glvet::sandbox
