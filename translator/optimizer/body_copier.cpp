#include "optimizer/body_copier.h"

namespace glvet {

void BodyCopier::expand(ExprId call, StmtList& code) {
  const Function& callee = tree_[tree_[call].function()];
  substitutes_.resize(tree_.variables.size());
  StmtList copies_out{};
  ExprId argument = tree_[call].first;
  for (const VariableId parameter : tree_.parameters(tree_[call].function())) {
    pass(parameter, tree_.detach(argument), code, copies_out);
    argument = tree_[argument].next;
  }

  result_ = callee.result == kVoid ? VariableId{} : build_.temporary(callee.result, callee.precision);
  if (result_) tree_.append(code, build_.declare(result_));
  for (const StmtId id : tree_.statements(callee.body)) tree_.append(code, copy(id));
  if (copies_out.first) tree_.append(code, build_.block(copies_out));
  build_.replace(call, result_ ? build_.variable(result_) : build_.constant(false));
}

FunctionId BodyCopier::duplicate(FunctionId id) {
  substitutes_.resize(tree_.variables.size());
  ChainEnds<Variable> parameters{};
  for (const VariableId parameter : tree_.parameters(id)) tree_.append(parameters, copy(parameter));
  Function twin = tree_[id];
  twin.first_parameter = parameters.first;
  keeps_returns_ = true;
  twin.body = copy(twin.body);
  keeps_returns_ = false;
  return tree_.add(twin);
}

void BodyCopier::pass(VariableId parameter, ExprId argument, StmtList& code, StmtList& copies_out) {
  if (tree_.type_of(argument).has_sampler) {
    substitutes_[parameter.index].sampler = argument;
    return;
  }
  const VariableId local = copy(parameter);
  tree_[local].storage = Storage::Local;
  tree_[local].is_read_only = false;
  tree_[local].next = {};
  tree_.append(code, build_.declare(local, tree_[parameter].storage == Storage::OutParam ? ExprId{} : argument));
  if (tree_[parameter].is_copied_out()) {
    tree_.append(copies_out, build_.statement(build_.assign(build_.clone(argument), build_.variable(local))));
  }
}

VariableId BodyCopier::copy(VariableId id) { return substitutes_[id.index].variable = tree_.add(tree_[id]); }

ExprId BodyCopier::copy(ExprId id) {
  if (!id) return {};
  Expr expr = tree_[id];
  if (expr.kind == ExprKind::Variable && !tree_[expr.variable()].is_global) {
    const Substitute& substitute = substitutes_[expr.payload];
    if (substitute.sampler) return build_.clone(substitute.sampler);
    expr.payload = substitute.variable.index;
  }
  ExprList operands{};
  for (const ExprId operand : tree_.operands(id)) tree_.append(operands, copy(operand));
  expr.first = operands.first;
  expr.next = {};
  return tree_.add(expr);
}

StmtId BodyCopier::copy(StmtId id) {
  if (!id) return {};
  Stmt stmt = tree_[id];
  if (stmt.kind == StmtKind::Return && !keeps_returns_) {
    if (!result_) return build_.block(StmtList{});
    return build_.statement(build_.assign(build_.variable(result_), copy(stmt.expr)));
  }
  // A loop's header declares what its other parts mention.
  stmt.other = copy(stmt.other);
  stmt.expr = copy(stmt.expr);
  stmt.step = copy(stmt.step);
  if (stmt.kind == StmtKind::Declare) stmt.payload = copy(stmt.variable()).index;
  StmtList body{};
  for (const StmtId child : tree_.chain(stmt.body)) tree_.append(body, copy(child));
  stmt.body = body.first;
  stmt.next = {};
  return tree_.add(stmt);
}

}  // namespace glvet
