#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "names.h"
#include "nodes.h"
#include "pool.h"
#include "types.h"
#include "work_budget.h"

namespace glvet {

// The pools of one compilation. References to nodes stay good until reset().
class Tree {
 public:
  explicit Tree(std::span<const std::string_view> known_names) : names(known_names) {}
  void reset();

  Expr& operator[](ExprId id) { return exprs[id]; }
  Stmt& operator[](StmtId id) { return stmts[id]; }
  Variable& operator[](VariableId id) { return variables[id]; }
  Function& operator[](FunctionId id) { return functions[id]; }
  const Expr& operator[](ExprId id) const { return exprs[id]; }
  const Stmt& operator[](StmtId id) const { return stmts[id]; }
  const Variable& operator[](VariableId id) const { return variables[id]; }
  const Function& operator[](FunctionId id) const { return functions[id]; }
  const Type& operator[](TypeId id) const { return types[id]; }
  const Struct& operator[](StructId id) const { return types[id]; }
  const Field& operator[](FieldId id) const { return types[id]; }
  std::string_view operator[](NameId id) const { return names[id]; }

  ExprId add(const Expr& expr) { return exprs.add(expr); }
  StmtId add(const Stmt& stmt) { return stmts.add(stmt); }
  VariableId add(const Variable& variable) { return variables.add(variable); }
  FunctionId add(const Function& function) { return functions.add(function); }

  const Type& type_of(ExprId id) const { return types[exprs[id].type]; }

  Chain<Expr> chain(ExprId first) const { return {exprs, first}; }
  Chain<Stmt> chain(StmtId first) const { return {stmts, first}; }
  Chain<Expr> operands(ExprId id) const { return chain(exprs[id].first); }
  Chain<Stmt> statements(StmtId block) const { return chain(stmts[block].body); }
  Chain<Variable> parameters(FunctionId id) const { return {variables, functions[id].first_parameter}; }

  // One of an expression's operands; none if there are not that many.
  ExprId operand(ExprId id, uint32_t index) const {
    ExprId found = exprs[id].first;
    for (; index > 0; --index) found = exprs[found].next;
    return found;
  }

  // Adds one node to the end of a list, cutting it from whatever followed it.
  template <typename Node>
  void append(ChainEnds<Node>& list, Id<Node> item) {
    (list.last ? (*this)[list.last].next : list.first) = item;
    list.last = item;
    (*this)[item].next = {};
  }

  // Makes `place` a copy of `node`, keeping its position among its siblings.
  template <typename Node>
  void replace(Id<Node> place, Node node) {
    node.next = (*this)[place].next;
    (*this)[place] = node;
  }

  // Moves a node's contents to a new handle with no siblings, so that `replace` can put a wrapper in its place.
  template <typename Node>
  Id<Node> detach(Id<Node> place) {
    const Id<Node> moved = add((*this)[place]);
    (*this)[moved].next = {};
    return moved;
  }

  // The variable that an l-value, or any other chain of indices, fields and swizzles, starts from; or none.
  VariableId root_variable(ExprId id) const;

  // `components` must not lie in this tree.
  ValueId add_value(std::span<const Scalar> components);
  ValueId add_value(Scalar scalar) {
    scalars_.push_back(scalar);
    return {static_cast<uint32_t>(scalars_.size() - 1)};
  }
  // Adds a copy of part of another value. Consecutive calls give consecutive components.
  ValueId copy_value(ValueId from, uint32_t count);
  // Unlike a node, this is good only until the next value is added.
  std::span<const Scalar> value_of(ExprId id) const {
    return {scalars_.data() + exprs[id].value.index, type_of(id).components};
  }
  Scalar scalar_of(ExprId id) const { return scalars_[exprs[id].value.index]; }
  std::span<const Scalar> scalars() const { return scalars_; }
  size_t scalar_count() const { return scalars_.size(); }

  uint32_t node_count() const { return exprs.size() + stmts.size(); }
  // An upper bound on the nodes that the code still holds.
  uint32_t live_node_count() const { return node_count() - dead_node_count; }
  // What the pools hold now.
  size_t bytes() const;

  Names names;
  Types types;
  Pool<Expr> exprs;
  Pool<Stmt> stmts;
  Pool<Variable> variables;
  Pool<Function> functions;
  uint32_t dead_node_count = 0;  // syntax and dropped code, if they were counted
  mutable WorkBudget work;       // reading the tree is work too

 private:
  std::vector<Scalar> scalars_{Scalar{}};
};

}  // namespace glvet
