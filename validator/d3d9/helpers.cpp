#include "d3d9/helpers.h"

#include <limits>

namespace glvet::d3d9 {

NameId Helpers::name_of(Helper helper) {
  static constexpr std::array<std::string_view, 5> kNames = {"rcp", "rsq", "logAbs", "powAbs", "quotient"};
  return syntax_.intern_literal(kNames[static_cast<size_t>(helper)]);
}

ExprId Helpers::callee(Helper helper) {
  used_.add(helper);
  if (helper == Helper::Pow) used_.add(Helper::Log);
  return syntax_.callee(name_of(helper));
}

ExprId Helpers::result_of(Helper helper, NameId x, NameId y) {
  constexpr float kLargest = std::numeric_limits<float>::max();
  Syntax& s = syntax_;
  const auto is_zero = [&](NameId name) { return s.binary(Op::Equal, {s.name(name), s.number(0)}); };
  const auto of_magnitude = [&](NameId function) {
    return s.call({s.callee(function), s.call({s.callee(known_name("abs")), s.name(x)})});
  };
  switch (helper) {
    case Helper::Rcp: return s.select({is_zero(x), s.number(kLargest), s.binary(Op::Divide, {s.number(1), s.name(x)})});
    case Helper::Rsq: return s.select({is_zero(x), s.number(kLargest), of_magnitude(known_name("inversesqrt"))});
    case Helper::Log: return s.select({is_zero(x), s.number(-kLargest), of_magnitude(known_name("log2"))});
    case Helper::Pow:
      return s.call({s.callee(known_name("exp2")),
                     s.binary(Op::Multiply, {s.name(y), s.call({callee(Helper::Log), s.name(x)})})});
    default: return s.select({is_zero(y), s.number(1), s.binary(Op::Divide, {s.name(x), s.name(y)})});
  }
}

void Helpers::define() {
  for (const Helper helper : {Helper::Rcp, Helper::Rsq, Helper::Log, Helper::Pow, Helper::Quotient}) {
    if (!used_.has(helper)) continue;
    const Parameter x{kFloat, syntax_.intern_literal("x")};
    const Parameter y{kFloat, syntax_.intern_literal("y")};
    StmtList body{};
    syntax_.add(body, syntax_.jump(StmtKind::Return, result_of(helper, x.name, y.name)));
    syntax_.add(syntax_.globals, helper < Helper::Pow ? syntax_.function(kFloat, name_of(helper), {x}, body)
                                                      : syntax_.function(kFloat, name_of(helper), {x, y}, body));
  }
}

}  // namespace glvet::d3d9
