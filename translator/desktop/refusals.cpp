// Refuses, by name, what the target can't express. Afterwards Shader::extensions has the WebGL extensions that the rest
// needs.
#include "desktop/steps.h"
#include "walk.h"

namespace glvet::desktop {
namespace {

class TargetCheck {
 public:
  explicit TargetCheck(const Translation& translation) : translation_(translation) {}

  void run() {
    const uint32_t source = info(shader_.version).number;
    // A desktop driver compiles a shader with any other flaw, and refuses it only in a link.
    if (version_ == 0 ? shader_.flaw != Flaw::None
                      : shader_.flaw == Flaw::NoMain || shader_.flaw == Flaw::UndefinedFunction) {
      const std::string_view stage = shader_.stage == Stage::Vertex ? "vertex" : "fragment";
      return diagnostics_.report(Diag::UnusableShader, shader_.flaw_where, {stage, describe(shader_.flaw)});
    }
    if (version_ != 0 && version_ < source)
      return diagnostics_.report(Diag::TargetOlderThanSource, {}, {version_, source});
    check_builtins();
    for (const VariableId id : shader_.globals) check_global(tree_[id]);
    if (version_ != 0) return;
    for (const FunctionId function : shader_.functions) {
      for_each_expr(tree_, tree_[function].body, [&](ExprId id) { check_lookup(tree_[id]); });
    }
  }

 private:
  void needs(Extension extension, Location where, std::string_view what, std::string_view remedy) {
    shader_.extensions.add(extension);
    if (has_trait(target_, TargetTrait::Es) && !shader_.environment->extensions.has(extension)) {
      diagnostics_.report(Diag::TargetNeedsExtension, where, {what, info(extension).webgl_name, remedy});
    }
  }

  // A built-in that is only redeclared is forgotten.
  const Variable* used(BuiltinVariable which) {
    VariableId& id = shader_.builtins[static_cast<size_t>(which)];
    if (!tree_[id].is_used) id = {};
    return id ? &tree_[id] : nullptr;
  }

  void check_builtins() {
    if (const Variable* distances = used(BuiltinVariable::ClipDistance)) {
      needs(Extension::ClipCullDistance, distances->where, "gl_ClipDistance", "pass a varying and 'discard'");
    }
    if (const Variable* vertex = used(BuiltinVariable::ClipVertex); vertex != nullptr && vertex->is_written) {
      needs(Extension::ClipCullDistance, vertex->where, "gl_ClipVertex", "remove it if no clip plane is enabled");
    }
    if (const Variable* primitive = used(BuiltinVariable::PrimitiveID); primitive != nullptr && version_ == 0) {
      report_lack(translation_, primitive->where, "gl_PrimitiveID", "pass the number in a flat varying");
    }
    const Variable* coordinate = used(BuiltinVariable::FragCoord);
    shader_.origin_upper_left &= coordinate != nullptr;
    if (shader_.origin_upper_left && version_ == 0) {
      report_lack(translation_, coordinate->where, "origin_upper_left",
                  "subtract gl_FragCoord.y from a uniform that holds the height");
    }
  }

  void check_global(Variable& variable) {
    if (variable.interpolation == Interpolation::NoPerspective) {
      if (variable.is_used) {
        needs(Extension::NoPerspective, variable.where, "noperspective",
              "multiply by w and by gl_FragCoord.w yourself");
      } else if (has_trait(target_, TargetTrait::Es) &&
                 !shader_.environment->extensions.has(Extension::NoPerspective)) {
        variable.interpolation = Interpolation::Smooth;  // a stage that uses it is refused
      } else {
        shader_.extensions.add(Extension::NoPerspective);
      }
    }
    if (variable.blend_index > 0) {
      needs(Extension::BlendFuncExtended, variable.where, "a second source for blending", "draw in two passes");
    }
    const bool is_own_output = shader_.stage == Stage::Fragment && variable.storage == Storage::Output &&
                               !tree_[variable.name].starts_with("gl_");
    if (is_own_output && version_ != 0 && version_ < first_desktop_language(Trait::DeclaredOutputs).number) {
      report_lack(translation_, variable.where, "declared fragment outputs", "choose glsl130 or later");
    }
  }

  void check_lookup(const Expr& call) {
    if (call.kind != ExprKind::BuiltinCall || tree_.type_of(call.first).shape < SamplerShape::Buffer) return;
    const bool is_buffer = tree_.type_of(call.first).shape == SamplerShape::Buffer;
    report_lack(
        translation_, call.where, type_keyword(tree_[call.first].type),
        is_buffer ? "keep the data in a 2D texture and use texelFetch" : "resolve the samples into a 2D texture first");
  }

  const Translation& translation_;
  Shader& shader_ = translation_.shader;
  Diagnostics& diagnostics_ = translation_.diagnostics;
  const Target target_ = translation_.options.target;
  Tree& tree_ = shader_.tree;
  const uint32_t version_ = native_version(target_);
};

}  // namespace

void report_lack(const Translation& translation, Location where, std::string_view what, std::string_view remedy) {
  translation.diagnostics.report(Diag::TargetLacks, where, {info(translation.options.target).name, what, remedy});
}

void refuse_what_target_lacks(const Translation& translation) { TargetCheck(translation).run(); }

}  // namespace glvet::desktop
