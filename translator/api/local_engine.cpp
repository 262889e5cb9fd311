#include <utility>

#include "engine.h"
#include "hlsl/hlsl.h"
#include "translator.h"
#include "validator.h"

namespace glvet {
namespace {

Status verdict(bool ok) { return ok ? Status::Valid : Status::Refused; }

LinkInput link_input(const CompiledStage& stage) { return {stage.interface, stage.shader.source}; }

// HLSL's signatures are written again for the pair.
void match_signatures(const LinkRequest& request, Reply& reply) {
  const CompiledStage& vertex = request.stages[0];
  const CompiledStage& fragment = request.stages[1];
  if (!vertex.hlsl || !fragment.hlsl) return;
  reply.code = {std::string(vertex.hlsl_code), std::string(fragment.hlsl_code)};
  reply.hlsl = {vertex.hlsl, fragment.hlsl};
  std::optional<Diagnostic> error =
      link_hlsl(*reply.code[0], *reply.hlsl[0], *reply.code[1], *reply.hlsl[1], request.options.feedback_varyings);
  if (!error) return;
  reply.status = Status::Refused;
  reply.diagnostics.push_back(std::move(*error));
  reply.code = {};
  reply.hlsl = {};
}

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
    if (linked.ok && request.stages.size() == 2) match_signatures(request, reply);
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
