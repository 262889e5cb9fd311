#include <utility>

#include "engine.h"
#include "translator.h"
#include "validator.h"

namespace glvet {
namespace {

Status verdict(bool ok) { return ok ? Status::Valid : Status::Refused; }

LinkInput link_input(const CompiledStage& stage) { return {stage.interface, stage.shader.source}; }

class LocalEngine final : public Engine {
 public:
  Reply compile(const CompileRequest& request) override {
    Reply reply;
    if (const auto shader = validator_.validate(request.source, request.stage, request.options.environment)) {
      const TranslateOptions& options = request.options.translation;
      ShaderInterface interface = collect_interface(*shader, validator_.sources());
      std::optional<std::string> code = translator_.translate(*shader, options, interface, validator_.diagnostics());
      if (!validator_.diagnostics().has_errors()) {
        reply.shader = std::move(interface);
        if (options.target != Target::None) reply.code_of(request.stage) = std::move(code);
        if (options.target == Target::Hlsl)
          reply.hlsl[static_cast<size_t>(request.stage)] = translator_.take_hlsl_bindings();
      }
    }
    conclude(reply);
    return reply;
  }

  Reply preprocess(const CompileRequest& request) override {
    Reply reply;
    std::string text = validator_.preprocess(request.source, request.stage, request.options.environment);
    conclude(reply);
    if (reply.status == Status::Valid) reply.code_of(request.stage) = std::move(text);
    return reply;
  }

  Reply link(const LinkRequest& request) override {
    const LinkInput first = link_input(request.stages.front());
    LinkResult linked = request.stages.size() == 1
                            ? reflect(first, request.environment, request.options)
                            : glvet::link(first, link_input(request.stages[1]), request.environment, request.options);
    Reply reply;
    reply.status = verdict(linked.ok);
    reply.diagnostics = std::move(linked.diagnostics);
    reply.program = std::move(linked.interface);
    return reply;
  }

 private:
  void conclude(Reply& reply) {
    reply.status = verdict(!validator_.diagnostics().has_errors());
    reply.diagnostics = validator_.diagnostics().take();
    reply.pool_bytes = validator_.pool_bytes();
  }

  Validator validator_;
  Translator translator_;
};

}  // namespace

std::unique_ptr<Engine> make_local_engine() { return std::make_unique<LocalEngine>(); }

}  // namespace glvet
