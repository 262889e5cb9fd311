#include "hlsl/builtin_helpers.h"
#include "hlsl/printer.h"
#include "hlsl/spelling.h"

namespace glvet::hlsl {
namespace {

// HLSL's operators work on each component.
Op operator_for(BuiltinFunction function) {
  using enum BuiltinFunction;
  switch (function) {
    case LessThan: return Op::Less;
    case LessThanEqual: return Op::LessEqual;
    case GreaterThan: return Op::Greater;
    case GreaterThanEqual: return Op::GreaterEqual;
    case Equal: return Op::Equal;
    case NotEqual: return Op::NotEqual;
    case Not: return Op::Not;
    default: return Op::None;
  }
}

std::string_view intrinsic_name(const BuiltinOverload& overload) {
  switch (overload.function) {
    case BuiltinFunction::InterpolateAtCentroid: return "EvaluateAttributeCentroid";
    case BuiltinFunction::InterpolateAtSample: return "EvaluateAttributeAtSample";
    case BuiltinFunction::InterpolateAtOffset: return "EvaluateAttributeSnapped";
    default: return overload.hlsl.data();
  }
}

}  // namespace

Printer::Helper Printer::helper(HelperKind kind, uint64_t key) {
  const auto [entry, is_new] = helpers_.try_emplace(key << 4 | static_cast<uint8_t>(kind), helpers_.size());
  return {entry->second, is_new};
}

void Printer::builtin_call(const Expr& expr, Level least) {
  const BuiltinOverload& overload = info(expr.builtin());
  if (keyword_type(overload.parameters[0]).is_sampler()) return lookup(expr);
  if (const Op op = operator_for(overload.function); op != Op::None) {
    return op == Op::Not ? prefix(op, expr.first, least) : infix(op, expr.first, least);
  }
  if (zero_gradients_ && takes_gradient(overload)) {
    diagnostics_.report(Diag::HlslDivergentGradient, expr.where);
    out() << "((" << basic_type_name(expr.type) << ")0.0f)";
  } else if (!helper_body(overload).empty()) {
    const Helper found = helper(HelperKind::Builtin, expr.payload);
    if (found.is_new) define_builtin_helper(memory_.helpers, overload, found.number);
    out() << "_h" << tree_[overload.name] << '_' << found.number;
    arguments(expr.first);
  } else {
    intrinsic(expr, overload);
  }
}

void Printer::intrinsic(const Expr& expr, const BuiltinOverload& overload) {
  out() << intrinsic_name(overload) << '(';
  // With a scalar beside a vector, a compiler may choose the overload that cuts the vector short.
  const bool widens = tree_[expr.type].is_vector() && overload.function != BuiltinFunction::Refract &&
                      overload.role != ParameterRole::Interpolant;
  for (const ExprId argument : tree_.chain(expr.first)) {
    if (argument != expr.first) out() << ", ";
    if (argument != expr.first && overload.function == BuiltinFunction::InterpolateAtOffset) {
      out() << "(int2)clamp(floor(16.0f * ";  // in sixteenths of a pixel
      expression(argument, Level::Unary);
      out() << "), (float2)-8.0f, (float2)7.0f)";
    } else if (widens && tree_.type_of(argument).is_scalar()) {
      cast(expr.type, argument, Level::Select);
    } else {
      expression(argument);
    }
  }
  out() << ')';
}

uint32_t Printer::equality_helper(TypeId id) {
  const Helper found = helper(HelperKind::Equal, id.index);
  if (!found.is_new) return found.number;

  const Type& whole = tree_[id];
  const uint32_t field_count = tree_[whole.structure].field_count;
  const auto prepare = [&](TypeId part) {
    if (tree_[part].is_matrix() || tree_[part].is_aggregate()) equality_helper(part);
  };
  prepare(whole.element);
  for (uint32_t at = 0; at < field_count; ++at) prepare(tree_.types.field_of(id, at).type);

  TextBuffer* const outer = std::exchange(out_, &memory_.helpers);
  out() << "bool _hequal" << found.number << '(';
  type(id);
  out() << " a, ";
  type(id);
  out() << " b) {\n  bool same = true;\n  ";
  if (!whole.is_struct()) {
    out() << "for (int i = 0; i < " << tree_.types.index_count(id) << "; i += 1) ";
    compare(tree_.types.indexed(id), "[i]", "");
  }
  for (uint32_t at = 0; at < field_count; ++at) {
    compare(tree_.types.field_of(id, at).type, ".", namer_.field(whole.structure, at));
  }
  out() << "return same;\n}\n";
  out_ = outer;
  return found.number;
}

// One part of `a` with the same part of `b`.
void Printer::compare(TypeId id, std::string_view step, std::string_view field) {
  const bool is_direct = tree_[id].columns == 1;
  out() << "same = same && ";
  if (!is_direct) {
    out() << "_hequal" << equality_helper(id);
  } else if (tree_[id].is_vector()) {
    out() << "all";
  }
  out() << "(a" << step << field << (is_direct ? " == b" : ", b") << step << field << ");\n  ";
}

}  // namespace glvet::hlsl
