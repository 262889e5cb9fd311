// The sandbox's part of the C API.
#include "broker/broker.h"
#include "handles.h"

using namespace glvet;

namespace {

struct LimitRow {
  int64_t SandboxLimits::* member;
  int64_t least;
  int64_t most;
};

// The limits, indexed by glvet_sandbox_limit.
constexpr auto kSandboxLimits = std::to_array<LimitRow>({
    {&SandboxLimits::deadline_ms, 1, INT32_MAX},
    {&SandboxLimits::memory_mib, 16, sizeof(void*) == 4 ? 4095 : INT32_MAX},
    {&SandboxLimits::lifetime_ms, 0, INT32_MAX},
});

}  // namespace

glvet_compiler* glvet_compiler_create_sandboxed(const char* worker, size_t length) {
  return new glvet_compiler{sandbox::make_broker(worker ? std::optional(std::string(worker, length)) : std::nullopt)};
}

bool glvet_compiler_set_sandbox_limit(glvet_compiler* compiler, glvet_sandbox_limit limit, int64_t value) {
  if (!compiler || !is_up_to(limit, GLVET_SANDBOX_LIFETIME_MS)) return false;
  const LimitRow& row = kSandboxLimits[limit];
  SandboxLimits* limits = value >= row.least && value <= row.most ? compiler->engine->change_limits() : nullptr;
  if (limits) limits->*row.member = value;
  return limits != nullptr;
}

glvet_result* glvet_compiler_restart(glvet_compiler* compiler) {
  return new glvet_result(compiler ? compiler->engine->restart() : Engine::not_sandboxed());
}
