#pragma once

#include "broker/descriptor.h"

namespace glvet::sandbox {

// Opens the worker that belongs to this library. The shared library finds it beside itself (installed_worker.cpp). The
// static one can't know where it was installed, so it carries a copy (embedded_worker.cpp).
Failure open_own_worker(Descriptor& program);

Failure open_worker(const std::string& path, Descriptor& program);

}  // namespace glvet::sandbox
