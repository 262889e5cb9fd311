#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <cerrno>

#include "broker/own_worker.h"
#include "wire/launch.h"
#include "worker_stamp.h"  // only a comment, which changes when the worker does

asm(".pushsection .rodata\n"
    ".globl glvet_worker_start, glvet_worker_end\n"
    ".hidden glvet_worker_start, glvet_worker_end\n"
    "glvet_worker_start: .incbin \"" GLVET_WORKER_FILE
    "\"\n"
    "glvet_worker_end:\n"
    ".popsection");
extern "C" const char glvet_worker_start[], glvet_worker_end[];

namespace glvet::sandbox {
namespace {

Descriptor make_memory_file() {
  constexpr unsigned kFlags = MFD_CLOEXEC | MFD_ALLOW_SEALING;
  constexpr unsigned kExecutable = 0x10;  // MFD_EXEC, which kernels before 6.3 refuse and later ones may require
  const int fd = memfd_create(kWorkerName, kFlags | kExecutable);
  return Descriptor(fd < 0 && errno == EINVAL ? memfd_create(kWorkerName, kFlags) : fd);
}

}  // namespace

Failure open_own_worker(Descriptor& program) {
  constexpr std::string_view kStep = "cannot copy the worker into memory";
  std::string_view image(glvet_worker_start, glvet_worker_end);
  // Writing past this limit would send the host SIGXFSZ.
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < image.size()) {
    return system_failure(kStep, EFBIG);
  }
  Descriptor file = make_memory_file();
  if (!file) return system_failure(kStep, errno);
  while (!image.empty()) {
    const ssize_t count = write(file.get(), image.data(), image.size());
    if (count < 0 && errno != EINTR) return system_failure(kStep, errno);
    if (count > 0) image.remove_prefix(static_cast<size_t>(count));
  }
  if (fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) != 0) {
    return system_failure(kStep, errno);
  }
  program = std::move(file);
  return "";
}

}  // namespace glvet::sandbox
