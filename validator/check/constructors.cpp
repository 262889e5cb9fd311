#include "check/declarations.h"
#include "check/expressions.h"
#include "check/hints.h"
#include "desktop/checker.h"
#include "rules/rules.h"

namespace glvet {
namespace {

TypeId check_basic(Context& context, const Expr& expr, TypeId type) {
  const Tree& tree = context.tree;
  const Type& result = tree[type];
  const Expr& first = tree[expr.first];
  uint32_t supplied = 0;
  for (const ExprId id : tree.chain(expr.first)) {
    const Expr& argument = tree[id];
    const Type& given = tree[argument.type];
    if (!given.is_basic()) return context.report(Diag::ConstructorArgument, argument.where, {type, argument.type});
    if (given.is_matrix() && result.is_matrix()) {
      if (first.next) return context.report(Diag::MatrixFromMatrix, argument.where);
      if (context.is_desktop &&
          !context.require(Trait::MatrixFromMatrix, "a matrix made from a matrix", argument.where))
        return {};
    }
    if (supplied >= result.components) return context.report(Diag::UnusedArgument, argument.where, {type});
    supplied += given.components;
  }
  const bool fills_itself = supplied == 1 || (result.is_matrix() && tree[first.type].is_matrix());
  if (supplied < result.components && !fills_itself) {
    context.report(Diag::TooFewComponents, expr.where, {type, result.components, supplied});
    suggest_more_components(context, expr, type, supplied);
    return {};
  }
  return type;
}

TypeId check_aggregate(Context& context, Expr& expr, TypeId type) {
  Tree& tree = context.tree;
  const uint32_t given = tree.chain(expr.first).count();
  if (tree[type].is_array() && tree[type].length == 0) type = tree.types.array_of(tree[type].element, given);
  const Type& result = tree[type];
  const uint32_t wanted = result.is_array() ? result.length : tree.types.struct_of(type).field_count;
  if (given != wanted) return context.report(Diag::ArgumentCount, expr.where, {type, wanted, given});
  if (kHasDesktop && context.is_desktop) desktop::convert_parts(context, expr, type);

  uint32_t position = 0;
  for (const ExprId id : tree.chain(expr.first)) {
    const TypeId part = result.is_array() ? result.element : tree.types.field_of(type, position).type;
    ++position;
    if (!part) return {};
    if (tree[id].type != part) {
      context.report(Diag::ArgumentType, tree[id].where, {position, type, part, tree[id].type});
      suggest_conversion(context, id, part);
      return {};
    }
  }
  return check_private_size(context, type, expr.where) ? type : TypeId{};
}

}  // namespace

TypeId check_constructor(Context& context, Expr& expr, TypeId type) {
  const Type& result = context.tree[type];
  if (result.has_sampler || context.tree.types.without_array(type) == kVoid) {
    return context.report(Diag::NotConstructible, expr.where, {type});
  }
  if (result.is_array() && !context.require(Trait::WholeArrays, "an array constructor", expr.where)) return {};
  if (!expr.first) return context.report(Diag::EmptyConstructor, expr.where, {type});
  expr.kind = ExprKind::Construct;
  return result.is_basic() ? check_basic(context, expr, type) : check_aggregate(context, expr, type);
}

}  // namespace glvet
