#include "wgsl/operators.h"

#include "lower/rewrite.h"

namespace glvet::wgsl {

void OperatorFitter::fit(ExprId id) {
  const Expr& expr = tree_[id];
  if (expr.kind == ExprKind::BuiltinCall) return lower::turn_into_call(tree_, id, modf_for(expr.type));
  if (expr.kind == ExprKind::Unary) return fit_unary(id);
  const Type& result = tree_[expr.type];
  if (result.is_matrix()) return fit_matrix(id);
  const ExprId right = tree_[expr.first].next;
  convert(expr.first, expr.type);
  convert(right, is_shift(expr.op) ? vector_type(Base::Uint, result.rows) : expr.type);
}

void OperatorFitter::fit_unary(ExprId id) {
  const Expr& expr = tree_[id];
  if (expr.op == Op::Plus) {
    lower::substitute(tree_, id, expr.first);
  } else if (tree_[expr.type].is_matrix()) {
    lower::substitute(tree_, id, build_.binary(Op::Multiply, expr.first, build_.constant(-1.0F)));
  } else if (tree_[expr.type].base == Base::Uint) {
    lower::substitute(tree_, id, build_.binary(Op::Subtract, build_.constant(0U), expr.first));
  }
}

void OperatorFitter::fit_matrix(ExprId id) {
  Expr& expr = tree_[id];
  const ExprId right = tree_[expr.first].next;
  if (expr.op == Op::Multiply || (expr.op != Op::Divide && tree_[expr.first].type == tree_[right].type)) return;
  ExprId operation = id;
  if (expr.kind == ExprKind::Assign) {
    operation = build_.binary(std::exchange(expr.op, Op::None), build_.clone(expr.first), right);
    tree_[expr.first].next = operation;
  }
  lower::turn_into_call(tree_, operation, by_column(tree_[operation]));
  lower::note_effects(tree_, tree_[operation]);
}

// From an integer scalar, or an integer vector of the same size.
void OperatorFitter::convert(ExprId id, TypeId type) {
  const Type& given = tree_.type_of(id);
  if (tree_[id].type == type) return;
  if (tree_[id].kind == ExprKind::Constant) {
    if (given.is_scalar()) return build_.replace(id, build_.constant(type, tree_.scalar_of(id)));
    tree_[id].type = type;
    return;
  }
  ExprId converted = tree_.detach(id);
  if (given.base != tree_[type].base)
    converted = build_.construct(vector_type(tree_[type].base, given.rows), {converted});
  if (given.rows != tree_[type].rows) converted = build_.construct(type, {converted});
  build_.replace(id, converted);
}

FunctionId OperatorFitter::by_column(const Expr& operation) {
  const TypeId left = tree_[operation.first].type;
  const TypeId right = tree_[tree_[operation.first].next].type;
  FunctionId& function = helpers_[static_cast<uint32_t>(operation.op) << 16 | left.index << 8 | right.index];
  if (function) return function;
  lower::Helper helper(lowering_);
  const lower::Value a = helper.parameter(left);
  const lower::Value b = helper.parameter(right);
  std::array<lower::Value, 4> columns;
  for (int32_t at = 0; at < tree_[operation.type].columns; ++at) {
    columns[at] = lower::Value::combine(operation.op, left == kFloat ? a : a[at], right == kFloat ? b : b[at]);
  }
  return function = helper.finish(lower::make(operation.type, columns));
}

FunctionId OperatorFitter::modf_for(TypeId type) {
  FunctionId& function = helpers_[type.index];
  if (function) return function;
  lower::Helper helper(lowering_, known_name("modf"));
  const lower::Value x = helper.parameter(type);
  const lower::Value whole = helper.parameter(type);
  helper.set(whole, lower::builtin("trunc", {x}));
  function = helper.finish(x - whole);
  tree_[tree_[tree_[function].first_parameter].next].storage = Storage::OutParam;
  return function;
}

}  // namespace glvet::wgsl
