// Checks the lowering's contracts. It shares no test with the steps, so that a mistake in one of theirs shows.
#include "verify/verify_lowering.h"

#include <algorithm>
#include <array>

#include "typing.h"
#include "verify_faults.h"
#include "walk.h"

namespace glvet {
namespace {

class LoweringVerifier {
 public:
  LoweringVerifier(const Shader& shader, EnumSet<LoweringStep> done) : shader_(shader), done_(done) {}

  std::string run() {
    for (const VariableId id : shader_.globals) global(tree_[id]);
    for (const FunctionId id : shader_.functions) {
      faults_.enter(function_ = id);
      for (const VariableId parameter : tree_.parameters(id)) {
        holds(Samplers, !tree_[tree_[parameter].type].has_sampler, "a parameter holds a sampler");
        writes_[id.index] = writes_[id.index] || tree_[parameter].is_copied_out();
      }
      for_each_stmt(tree_, tree_[id].body, [this](StmtId stmt) { statement(tree_[stmt]); });
    }
    return faults_.text();
  }

 private:
  using enum LoweringStep;
  // What may stand at a place beside a pure expression.
  enum class Place : uint8_t { Operand, Value, Statement };

  void holds(LoweringStep step, bool condition, std::string_view fault) {
    faults_.expect(!done_.has(step) || condition, fault);
  }

  void global(const Variable& variable) {
    const Type& type = tree_[variable.type];
    const bool is_buffer = type.element == vector_type(Base::Uint, 4);
    holds(Uniforms, variable.storage != Storage::Uniform || (!variable.name && (is_buffer || type.is_sampler())),
          "a uniform is no buffer or texture");
    holds(Entry, variable.storage < Storage::Input || (type.columns == 1 && variable.location >= 0),
          "an input or output is no scalar or vector with a location");
  }

  void statement(const Stmt& stmt) {
    if (stmt.kind == StmtKind::Discard) writes_[function_.index] = true;
    if (stmt.kind == StmtKind::Switch) cases(stmt.body);
    const bool takes_value = stmt.kind == StmtKind::Declare || stmt.kind == StmtKind::Return;
    if (stmt.expr)
      expression(stmt.expr, stmt.kind == StmtKind::Expression ? Place::Statement
                            : takes_value                     ? Place::Value
                                                              : Place::Operand);
    if (!stmt.step) return;
    expression(stmt.step, Place::Statement);
    holds(Effects, tree_[tree_[stmt.step].first].kind == ExprKind::Variable, "a loop's step sets less than a variable");
  }

  void cases(StmtId body) {
    bool has_default = false;
    bool follows_label = false;
    for (const StmtId id : tree_.statements(body)) {
      const bool is_label = tree_[id].kind == StmtKind::Case;
      has_default |= is_label && !tree_[id].expr;
      StmtId last{};
      for (const StmtId inner : tree_.statements(id)) last = inner;
      const bool jumps = last && tree_[last].kind >= StmtKind::Break && tree_[last].kind <= StmtKind::Return;
      holds(Cases, is_label || (follows_label && tree_[id].kind == StmtKind::Block && jumps),
            "a case may fall through");
      follows_label = is_label;
    }
    holds(Cases, has_default && !follows_label, "a switch lacks a default, or ends in a label");
  }

  void expression(ExprId id, Place place) {
    const Expr& expr = tree_[id];
    const bool sets_variable =
        expr.kind == ExprKind::Assign && expr.op == Op::None && tree_[expr.first].kind == ExprKind::Variable;
    const bool is_lookup = expr.kind == ExprKind::BuiltinCall && tree_.type_of(expr.first).is_sampler();
    for (const ExprId operand : tree_.operands(id)) {
      if (is_lookup && operand == expr.first) {
        const Variable& texture = tree_[tree_[operand].variable()];
        holds(Samplers, tree_[operand].kind == ExprKind::Variable && texture.is_global && !texture.name,
              "a lookup names no texture");
      } else {
        expression(operand, sets_variable ? Place::Value : Place::Operand);
      }
    }
    holds(Samplers, !tree_[expr.type].has_sampler || expr.kind != ExprKind::Variable || is_read_in_part(expr),
          "a sampler is a value");
    switch (expr.kind) {
      case ExprKind::Increment:
      case ExprKind::Comma: return holds(Effects, false, "there is a `++`, a `--` or a comma");
      case ExprKind::Assign:
        writes_[function_.index] = writes_[function_.index] || tree_[tree_.root_variable(expr.first)].is_global;
        return holds(Effects, place == Place::Statement, "an assignment is an operand");
      case ExprKind::Call: return call(expr, place);
      case ExprKind::BuiltinCall:
        holds(Effects, !has_own_effect(expr) || place != Place::Operand, "a call that writes is an operand");
        return is_lookup ? lookup(expr) : builtin_call(expr);
      case ExprKind::Select: return holds(Effects, tree_[expr.type].columns == 1, "`?:` chooses more than a vector");
      case ExprKind::Binary:
        return holds(Equality, !is_comparison(expr.op) || tree_.type_of(expr.first).columns == 1,
                     "`==` takes more than a vector");
      case ExprKind::Construct: return constructor(expr);
      case ExprKind::Variable: return mention(tree_[expr.variable()]);
      default: return;
    }
  }

  // The other fields of a uniform struct with samplers wait for the step `uniforms`.
  bool is_read_in_part(const Expr& variable) const {
    const Type& element = tree_[tree_.types.without_array(variable.type)];
    return element.is_struct() && tree_[variable.variable()].storage == Storage::Uniform && !done_.has(Uniforms);
  }

  void mention(const Variable& variable) {
    holds(Uniforms, variable.storage != Storage::Uniform || !variable.name, "a uniform is read by its name");
    const bool may_interpolate =
        variable.storage == Storage::Input && shader_.extensions.has(Extension::MultisampleInterpolation);
    holds(Entry, variable.storage < Storage::Input || function_ == shader_.functions.back() || may_interpolate,
          "an input or output is named outside main");
  }

  void call(const Expr& expr, Place place) {
    holds(Effects, !writes_[expr.payload] || place != Place::Operand, "a call that writes is an operand");
    bool copies_out = false;
    ExprId argument = expr.first;
    for (const VariableId parameter : tree_.parameters(expr.function())) {
      const bool is_local = tree_[argument].kind == ExprKind::Variable && !tree_[tree_[argument].variable()].is_global;
      holds(Effects, is_local || !tree_[parameter].is_copied_out(), "an `out` argument is no local variable");
      copies_out |= tree_[parameter].is_copied_out();
      argument = tree_[argument].next;
    }
    // Whether a callee with `out` parameters also writes globals is not kept, so its callers get the benefit of the
    // doubt.
    writes_[function_.index] = writes_[function_.index] || (writes_[expr.payload] && !copies_out);
  }

  void constructor(const Expr& expr) {
    const Type& whole = tree_[expr.type];
    if (whole.is_aggregate()) return;
    uint32_t given = 0;
    bool are_alike = true;
    for (const ExprId operand : tree_.chain(expr.first)) {
      const Type& part = tree_.type_of(operand);
      given += part.components;
      are_alike &= part.columns == 1 && part.base == whole.base && (!whole.is_matrix() || part.rows == whole.rows);
    }
    const bool converts = !tree_[expr.first].next && !whole.is_matrix() && tree_.type_of(expr.first).columns == 1;
    holds(Constructors, given == whole.components ? are_alike || converts : are_alike && given == 1,
          "a constructor is no splat, conversion or list of components");
  }

  void lookup(const Expr& expr) {
    constexpr auto kPlain = std::to_array<std::string_view>(
        {"texture", "textureOffset", "textureLod", "textureLodOffset", "textureGrad", "textureGradOffset", "texelFetch",
         "textureSize", "textureQueryLevels", "gl_FetchDepth"});
    const auto found = std::ranges::find(kPlain, tree_[info(expr.builtin()).name]);
    holds(Samplers, found != kPlain.end() && (shader_.stage == Stage::Fragment || found >= kPlain.begin() + 2),
          "a lookup is not plain");
    const Type& texture = tree_.type_of(expr.first);
    const bool is_split = (texture.shadow || texture.shape == SamplerShape::Layered) && found < kPlain.end() - 3;
    holds(Samplers, !is_split || tree_[tree_[expr.first].next].kind == ExprKind::Variable,
          "a coordinate is no variable");
  }

  void builtin_call(const Expr& expr) {
    const BuiltinOverload& overload = info(expr.builtin());
    if (!overload.folds || !tree_[expr.type].is_vector() || overload.function == BuiltinFunction::Refract) return;
    uint32_t scalars = 0;
    for (const ExprId argument : tree_.chain(expr.first)) scalars += tree_.type_of(argument).is_scalar() ? 1 : 0;
    holds(Builtins, scalars == 0 || overload.parameters.size() == 1, "a built-in mixes a scalar with a vector");
  }

  const Shader& shader_;
  const Tree& tree_ = shader_.tree;
  EnumSet<LoweringStep> done_;
  Faults faults_{tree_};
  FunctionId function_{};
  std::vector<bool> writes_ = std::vector<bool>(tree_.functions.size());
};

}  // namespace

void note_lowering_step(std::string_view pass, EnumSet<LoweringStep>& done) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"lower-effects", "lower-switches", "lower-constructors", "lower-equality",
                                       "lower-samplers", "lower-builtins", "lower-entry", "lower-uniforms"});
  const auto found = std::ranges::find(kNames, pass);
  if (found != kNames.end()) done.add(static_cast<LoweringStep>(found - kNames.begin()));
}

std::string verify_lowering(const Shader& shader, EnumSet<LoweringStep> done) {
  return LoweringVerifier(shader, done).run();
}

}  // namespace glvet
