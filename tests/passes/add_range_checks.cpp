// The range analysis's oracle: add_range_checks [low|high]
// For each batch request on standard input, prints its hardened ESSL with a run-time check round every integer whose
// range the analysis claims to know. A value outside its range leaves the pixel undrawn. `low` or `high` spoils every
// range by one at that end, which the checks must then notice.
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "around_main.h"
#include "builder.h"
#include "passes/ranges.h"
#include "request_environment.h"
#include "verified_translation.h"

namespace glvet {
namespace {

class RangeChecker {
 public:
  RangeChecker(Shader& shader, std::string_view spoiled_end) : shader_(shader), spoiled_end_(spoiled_end) {}

  void run() {
    for (const FunctionId function : shader_.functions) collect_claims(tree_[function].body);
    failed_ = build_.temporary(kBool, Precision::None, Storage::Global);
    tree_[failed_].is_global = tree_[failed_].is_used = tree_[failed_].is_written = true;
    tree_[failed_].initializer = build_.constant(false);
    shader_.globals.push_back(failed_);
    for (const auto& [id, range] : claims_) check(id, range);
    for (const auto& [type, helper] : helpers_) shader_.functions.insert(shader_.functions.begin(), helper);
    run_after_main(shader_, build_.list({build_.if_then(build_.variable(failed_), build_.block({draw_nothing()}))}));
  }

  size_t checks() const { return claims_.size(); }

 private:
  // Takes the ranges from the untouched tree, since a check hides its operand from the analysis.
  void collect_claims(StmtId body) {
    std::set<uint32_t> written;
    for_each_expr(tree_, body, [&](ExprId id) {
      const Expr& expr = tree_[id];
      if (expr.kind == ExprKind::Assign || expr.kind == ExprKind::Increment) written.insert(expr.first.index);
      if (expr.kind != ExprKind::Call) return;
      ExprId argument = expr.first;
      for (const VariableId parameter : tree_.parameters(expr.function())) {
        if (tree_[parameter].is_copied_out()) written.insert(argument.index);
        argument = tree_[argument].next;
      }
    });
    ranges_.walk(body, [&](ExprId id) {
      const Type& type = tree_.type_of(id);
      if (!type.is_basic() || !type.is_integer() || tree_[id].is_constant || written.contains(id.index)) return;
      const Range range = ranges_.of(id);
      if (!capacity(Version::Es300, type.base, Precision::High).is_inside(range)) claims_.emplace_back(id, range);
    });
  }

  void check(ExprId id, Range range) {
    if (range.low < range.high) range = {range.low + (spoiled_end_ == "low"), range.high - (spoiled_end_ == "high")};
    const TypeId type = tree_[id].type;
    const auto bound = [&](int64_t value) {
      return build_.constant(scalar_type(tree_[type].base), Scalar::of(static_cast<uint32_t>(value)));
    };
    FunctionId& helper = helpers_[type.index];
    if (!helper) helper = make_helper(type);
    build_.replace(id, build_.call(helper, {tree_.detach(id), bound(range.low), bound(range.high)}));
  }

  // T check(T value, S low, S high) { if (value.x < low || value.x > high) failed = true; ... return value; }
  FunctionId make_helper(TypeId type) {
    const auto parameter = [&](TypeId of) { return build_.temporary(of, Precision::High, Storage::InParam); };
    const TypeId scalar = scalar_type(tree_[type].base);
    const std::array parameters{parameter(type), parameter(scalar), parameter(scalar)};
    StmtList body{};
    for (uint32_t at = 0; at < tree_[type].rows; ++at) {
      const auto is_past = [&](Op op, VariableId bound) {
        const ExprId whole = build_.variable(parameters[0]);
        return build_.binary(op, type == scalar ? whole : build_.component(whole, at), build_.variable(bound));
      };
      const ExprId outside =
          build_.binary(Op::Or, is_past(Op::Less, parameters[1]), is_past(Op::Greater, parameters[2]));
      const StmtId fail = build_.statement(build_.assign(build_.variable(failed_), build_.constant(true)));
      tree_.append(body, build_.if_then(outside, build_.block({fail})));
    }
    tree_.append(body, build_.jump(StmtKind::Return, build_.variable(parameters[0])));
    return build_.function(type, Precision::High, parameters, build_.block(body));
  }

  StmtId draw_nothing() {
    if (shader_.stage == Stage::Fragment) return build_.jump(StmtKind::Discard);
    const ExprId position = build_.variable(shader_.builtin(BuiltinVariable::Position));
    return build_.statement(build_.assign(position, build_.constant(tree_[position].type, Scalar::of(1.0F))));
  }

  Shader& shader_;
  Tree& tree_ = shader_.tree;
  Builder build_{tree_};
  Ranges ranges_{shader_};
  std::string_view spoiled_end_;
  std::vector<std::pair<ExprId, Range>> claims_;  // operands come first
  std::map<uint32_t, FunctionId> helpers_;        // by type
  VariableId failed_{};
};

nlohmann::json with_checks(const nlohmann::json& request, std::string_view spoiled_end) {
  const Environment environment = environment_of(request);
  nlohmann::json reply;
  size_t checks = 0;
  for (const auto& [key, stage] : {std::pair{"vertex", Stage::Vertex}, {"fragment", Stage::Fragment}}) {
    Validator validator;
    const std::string source = request.at(key);
    const ValidShader shader = validator.validate(source, stage, environment).value();
    RangeChecker checker(*shader, spoiled_end);
    TranslateOptions options = to_essl();
    // After the last safety pass, so that the clamps and guards are judged too.
    options.observer = {[](std::string_view pass, const Shader& /*shader*/, void* self) {
                          if (pass == name_of(Switch::ZeroOutputs)) static_cast<RangeChecker*>(self)->run();
                        },
                        &checker};
    ShaderInterface interface = collect_interface(shader, validator.sources());
    reply[key] = {{"code", Translator().translate(shader, options, interface, validator.diagnostics()).value().bytes}};
    checks += checker.checks();
  }
  reply["checks"] = checks;
  return reply;
}

}  // namespace
}  // namespace glvet

int main(int argc, char** argv) {
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << glvet::with_checks(nlohmann::json::parse(line), argc > 1 ? argv[1] : "") << '\n';
  }
}
