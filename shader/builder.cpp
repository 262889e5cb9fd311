#include "builder.h"

#include <algorithm>
#include <array>

#include "assertion.h"
#include "typing.h"

namespace glvet {

ExprId Builder::make(Expr expr, ExprList operands) {
  GLVET_ASSERT(expr.type);
  expr.first = operands.first;
  expr.where = tree_[operands.first].where;
  const ExprId id = tree_.add(expr);
  refresh(id);
  return id;
}

void Builder::refresh(ExprId id) {
  Expr& expr = tree_[id];
  if (expr.kind == ExprKind::Constant) return;
  expr.precision = derived_precision(tree_, expr);
  expr.has_effects = has_own_effect(expr);
  for (const ExprId operand : tree_.operands(id)) expr.has_effects |= tree_[operand].has_effects;
}

ExprId Builder::constant(TypeId type, Scalar scalar) {
  std::array<Scalar, 16> components{};
  components.fill(scalar);
  const ValueId value = tree_.add_value({components.data(), tree_[type].components});
  return tree_.add(Expr{.kind = ExprKind::Constant, .is_constant = true, .type = type, .value = value});
}

ExprId Builder::variable(VariableId id) {
  return make({.kind = ExprKind::Variable, .type = tree_[id].type, .payload = id.index}, ExprList{});
}

ExprId Builder::unary(Op op, ExprId operand) {
  const ExprKind kind = is_increment(op) ? ExprKind::Increment : ExprKind::Unary;
  return make({.kind = kind, .op = op, .type = tree_[operand].type}, {operand});
}

ExprId Builder::binary(Op op, ExprId left, ExprId right) {
  const TypeId type = binary_type(tree_.types, op, tree_[left].type, tree_[right].type);
  return make({.kind = ExprKind::Binary, .op = op, .type = type}, {left, right});
}

ExprId Builder::assign(ExprId target, ExprId value, Op op) {
  return make({.kind = ExprKind::Assign, .op = op, .type = tree_[target].type}, {target, value});
}

ExprId Builder::select(ExprId condition, ExprId if_true, ExprId if_false) {
  return make({.kind = ExprKind::Select, .type = tree_[if_true].type}, {condition, if_true, if_false});
}

ExprId Builder::comma(ExprId first, ExprId second) {
  return make({.kind = ExprKind::Comma, .type = tree_[second].type}, {first, second});
}

ExprId Builder::index(ExprId base, ExprId position) {
  return make({.kind = ExprKind::Index, .type = tree_.types.indexed(tree_[base].type)}, {base, position});
}

ExprId Builder::field(ExprId base, uint32_t position) {
  const TypeId type = tree_.types.field_of(tree_[base].type, position).type;
  return make({.kind = ExprKind::Field, .type = type, .payload = position}, {base});
}

ExprId Builder::swizzle(ExprId base, std::span<const uint32_t> components) {
  Expr expr{.kind = ExprKind::Swizzle,
            .type = vector_type(tree_.type_of(base).base, static_cast<uint32_t>(components.size()))};
  for (size_t at = 0; at < components.size(); ++at) expr.payload |= components[at] << (2 * at);
  return make(expr, {base});
}

ExprId Builder::construct(TypeId type, ExprList arguments) {
  return make({.kind = ExprKind::Construct, .type = type}, arguments);
}

ExprId Builder::call(FunctionId function, ExprList arguments) {
  return make({.kind = ExprKind::Call, .type = tree_[function].result, .payload = function.index}, arguments);
}

ExprId Builder::builtin(NameId name, ExprList arguments) {
  Signature signature;
  for (const ExprId argument : tree_.chain(arguments.first)) signature.add(tree_[argument].type);
  const BuiltinId id = find_overload(name, signature);
  return make({.kind = ExprKind::BuiltinCall, .type = info(id).result, .payload = id.index}, arguments);
}

ExprId Builder::clone(ExprId id) {
  ExprList operands{};
  for (const ExprId operand : tree_.operands(id)) tree_.append(operands, clone(operand));
  const ExprId copy = tree_.detach(id);
  tree_[copy].first = operands.first;
  return copy;
}

VariableId Builder::temporary(TypeId type, Precision precision, Storage storage) {
  if (!takes_precision(tree_.types, type)) precision = Precision::None;
  return tree_.add(
      Variable{.type = type, .storage = storage, .precision = precision, .is_global = storage == Storage::Global});
}

FunctionId Builder::function(TypeId result, Precision precision, std::span<const VariableId> parameters, StmtId body) {
  ChainEnds<Variable> chain{};
  for (const VariableId parameter : parameters) tree_.append(chain, parameter);
  if (!takes_precision(tree_.types, result)) precision = Precision::None;
  return tree_.add(Function{.result = result, .first_parameter = chain.first, .body = body, .precision = precision});
}

StmtId Builder::counting_loop(VariableId counter, uint32_t count, StmtId body) {
  tree_[counter].is_written = true;
  return tree_.add(Stmt{.kind = StmtKind::For,
                        .expr = binary(Op::Less, variable(counter), constant(static_cast<int32_t>(count))),
                        .step = assign(variable(counter), constant(1), Op::Add),
                        .body = body,
                        .other = declare(counter, constant(0))});
}

void Builder::prepend(StmtId block, StmtList statements) {
  if (!statements.first) return;
  tree_[statements.last].next = tree_[block].body;
  tree_[block].body = statements.first;
}

void Builder::append(StmtId block, StmtList statements) {
  StmtId* end = &tree_[block].body;
  while (*end) end = &tree_[*end].next;
  *end = statements.first;
}

void Builder::insert_after(StmtId place, StmtList statements) {
  if (!statements.first) return;
  tree_[statements.last].next = tree_[place].next;
  tree_[place].next = statements.first;
}

void Builder::enclose(StmtList statements, StmtId place) {
  tree_.append(statements, tree_.detach(place));
  tree_.replace(place, Stmt{.kind = StmtKind::Block, .where = tree_[place].where, .body = statements.first});
}

}  // namespace glvet
