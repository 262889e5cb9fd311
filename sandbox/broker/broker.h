#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine.h"

namespace glvet::sandbox {

// With no path, it uses the library's own worker. Nothing is started before the first request.
std::unique_ptr<Engine> make_broker(std::optional<std::string> worker_path);

}  // namespace glvet::sandbox
