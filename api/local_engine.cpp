#include <algorithm>
#include <utility>

#include "engine.h"
#include "hlsl/hlsl.h"
#include "link/collect_interface.h"
#include "minify/minify.h"
#include "optimizer/varyings.h"
#include "text/tree_printer.h"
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
  reply.code = {std::string(vertex.code), std::string(fragment.code)};
  reply.hlsl = {vertex.hlsl, fragment.hlsl};
  std::optional<Diagnostic> error =
      link_hlsl(*reply.code[0], *reply.hlsl[0], *reply.code[1], *reply.hlsl[1], request.options.feedback_varyings);
  if (!error) return;
  reply.status = Status::Refused;
  reply.diagnostics.push_back(std::move(*error));
  reply.code = {};
  reply.hlsl = {};
}

void settle_names(const LinkRequest& request, Reply& reply) {
  for (const CompiledStage& stage : request.stages) {
    if (!minifies(stage.shader.options.translation)) return;
  }
  for (const CompiledStage& stage : request.stages) {
    if (!reply.code_of(stage.shader.stage)) reply.code_of(stage.shader.stage) = stage.code;
  }
  shorten_interface_names(*reply.code[0], *reply.code[1], reply.program);
}

Reply link_stages(const LinkRequest& request) {
  const LinkInput first = link_input(request.stages.front());
  LinkResult linked = request.stages.size() == 1
                          ? reflect(first, request.environment, request.options)
                          : glvet::link(first, link_input(request.stages[1]), request.environment, request.options);
  Reply reply;
  reply.status = verdict(linked.ok);
  reply.diagnostics = std::move(linked.diagnostics);
  reply.program = std::move(linked.interface);
  if (linked.ok && request.stages.size() == 2) match_signatures(request, reply);
  if (reply.status == Status::Valid && request.stages.size() == 2) settle_names(request, reply);
  return reply;
}

// Keeps the tree as it stands after one pass.
struct TreeSnapshot {
  static void observe(std::string_view name, const Shader& shader, void* self) {
    auto& [pass, text] = *static_cast<TreeSnapshot*>(self);
    if (name == pass) print_tree(shader, text.emplace());
  }

  std::string_view pass;
  std::optional<TextBuffer> text{};
};

class LocalEngine final : public Engine {
 public:
  Reply compile(const CompileRequest& request) override { return compile(request, nullptr); }

  Reply preprocess(const CompileRequest& request) override {
    if (request.options.tree_after) return show_tree(request);
    Reply reply;
    std::string text = validator_.preprocess(request.source, request.stage, request.options.environment);
    conclude(reply);
    if (reply.status == Status::Valid) reply.code_of(request.stage) = std::move(text);
    return reply;
  }

  Reply link(const LinkRequest& request) override {
    Reply lean = without_unread_varyings(request);
    if (lean.status != Status::Valid) return link_stages(request);
    std::optional<std::string>& code = lean.code_of(Stage::Vertex);
    const std::array stages = {CompiledStage{request.stages[0].shader, lean.shader, lean.hlsl[0], *code},
                               request.stages[1]};
    Reply reply = link_stages({stages, request.environment, request.options});
    if (reply.status == Status::Valid && !reply.code_of(Stage::Vertex)) reply.code_of(Stage::Vertex) = std::move(code);
    return reply;
  }

 private:
  // `outputs` is null, or the shader's own with some of them marked for removal.
  Reply compile(const CompileRequest& request, const std::vector<InterfaceVariable>* outputs) {
    Reply reply;
    if (const auto shader = validate(request)) {
      const TranslateOptions& options = request.options.translation;
      ShaderInterface interface = collect_interface(*shader, validator_.sources());
      if (outputs != nullptr) interface.outputs = *outputs;
      std::optional<std::string> code = translator_.translate(*shader, options, interface, validator_.diagnostics());
      if (!validator_.diagnostics().has_errors()) {
        reply.shader = std::move(interface);
        if (options.target != Target::None) reply.code_of(request.stage) = std::move(code);
        if (options.target == Target::Hlsl)
          reply.hlsl[static_cast<size_t>(request.stage)] = translator_.take_hlsl_bindings();
      }
    }
    conclude(reply);
    if (reply.status == Status::Valid && ships(request.options.translation)) judge_shipped(request, reply);
    return reply;
  }

  // The vertex shader, compiled again for this program. It is valid only if optimising has a varying to remove.
  Reply without_unread_varyings(const LinkRequest& request) {
    const CompiledStage& vertex = request.stages.front();
    const TranslateOptions& options = vertex.shader.options.translation;
    const bool optimizes = options.switches.has(Switch::Optimize) && options.target != Target::None && !ships(options);
    if (!optimizes || request.stages.size() != 2) return {};
    std::vector<InterfaceVariable> outputs = vertex.interface.outputs;
    if (!mark_unread_varyings(outputs, request.stages[1].interface, request.options.feedback_varyings)) return {};
    return compile(vertex.shader, &outputs);
  }

  std::optional<ValidShader> validate(const CompileRequest& request) {
    return validator_.validate(request.source, request.stage, request.options.environment, request.options.form);
  }

  // Code that was dropped may be what made the source legal, such as a function's only `return`.
  void judge_shipped(const CompileRequest& request, Reply& reply) {
    Environment environment = request.options.environment;
    environment.macros.clear();
    if (validator_.validate(*reply.code_of(request.stage), request.stage, environment)) return;
    if (request.options.translation.switches.has(Switch::Optimize)) {
      // The optimiser keeps the language's rules, but not all of WebGL's.
      CompileOptions plain = request.options;
      plain.translation.switches.remove(Switch::Optimize);
      reply = compile({request.stage, request.source, plain});
      return;
    }
    const std::vector<Diagnostic> found = validator_.diagnostics().take();
    const auto error = std::ranges::find_if(
        found, [](const Diagnostic& diagnostic) { return diagnostic_severity(diagnostic.kind) == Severity::Error; });
    reply = {};
    reply.status = Status::Refused;
    reply.diagnostics = {make_diagnostic(Diag::NotShippable, request.stage, {}, "", {diagnostic_name(error->kind)})};
  }

  Reply show_tree(const CompileRequest& request) {
    Diagnostics& diagnostics = validator_.diagnostics();
    TreeSnapshot snapshot{*request.options.tree_after};
    if (const auto shader = validate(request)) {
      TranslateOptions options = request.options.translation;
      if (options.target == Target::None) options.target = Target::Essl;
      options.observer = {TreeSnapshot::observe, &snapshot};
      ShaderInterface interface = collect_interface(*shader, validator_.sources());
      translator_.translate(*shader, options, interface, diagnostics);
      if (!snapshot.text) {
        diagnostics.report(Diag::PassNotRun, {}, {snapshot.pass});
      } else if (snapshot.text->overflowed()) {
        diagnostics.report(Diag::CodeTooLarge, {}, {int64_t{TextBuffer::kMaxSize >> 20}, "MiB"});
      }
    }
    Reply reply;
    conclude(reply);
    if (reply.status == Status::Valid) reply.code_of(request.stage) = snapshot.text->view();
    return reply;
  }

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
