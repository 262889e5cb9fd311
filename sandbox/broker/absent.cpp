// Takes the broker's place in a build with no seccomp. Every request fails: nothing falls back to the host's process.
#include "broker/broker.h"

namespace glvet::sandbox {
namespace {

class AbsentBroker final : public Engine {
 public:
  Reply compile(const CompileRequest&) override { return restart(); }
  Reply preprocess(const CompileRequest&) override { return restart(); }
  Reply link(const LinkRequest&) override { return restart(); }
  SandboxLimits* change_limits() override { return &limits_; }

  Reply restart() override {
    Reply reply;
    reply.reason = "cannot set up the sandbox: this build of glvet has none, as it needs Linux and libseccomp";
    return reply;
  }

 private:
  SandboxLimits limits_;
};

}  // namespace

std::unique_ptr<Engine> make_broker(std::optional<std::string>) { return std::make_unique<AbsentBroker>(); }

}  // namespace glvet::sandbox
