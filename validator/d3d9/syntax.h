// Makes the parser's syntax nodes for code that has no text.
//
// The checker needs an expression's nodes in the order of the source, with no others among them. So operands go in
// braced lists, which C++ evaluates from left to right, and nothing is declared while an expression is half made.
#pragma once

#include <array>
#include <deque>
#include <initializer_list>
#include <span>
#include <string>

#include "known_names.h"
#include "syntax/syntax_builder.h"

namespace glvet::d3d9 {

// The spellings that the tree's names point into, which outlive one compilation.
struct Spellings {
  std::deque<std::string> values;  // t1, t2 and so on, kept for the next
  std::deque<std::string> others;
};

// Some of a register's four components, in any order.
struct Lanes {
  uint32_t count = 0;
  std::array<uint8_t, 4> lanes{};

  static constexpr Lanes first(uint32_t how_many) { return {how_many, {0, 1, 2, 3}}; }
  static constexpr Lanes one(uint32_t lane) { return {1, {static_cast<uint8_t>(lane)}}; }
  static constexpr Lanes of_mask(uint32_t mask) {
    Lanes chosen;
    for (uint8_t lane = 0; lane < 4; ++lane) {
      if ((mask >> lane & 1) != 0) chosen.lanes[chosen.count++] = lane;
    }
    return chosen;
  }
  const uint8_t* begin() const { return lanes.data(); }
  const uint8_t* end() const { return lanes.data() + count; }
};

struct Parameter {
  TypeId type;
  NameId name;
};

class Syntax {
 public:
  using Exprs = std::initializer_list<ExprId>;

  Syntax(Tree& tree, const SourceMap& sources, Diagnostics& diagnostics, Spellings& spellings);

  // The byte offset that later nodes have as their place.
  void move_to(uint32_t offset) { where_ = SourceMap::at(offset); }
  NameId intern(std::string text);
  NameId intern_literal(std::string_view text) { return tree_.names.intern(text); }
  NameId fresh_name();
  std::string_view text(NameId name) const { return tree_[name]; }

  ExprId name(NameId id) { return build_.name(token(id.index)); }
  ExprId constant(Base base, std::span<const Scalar> components);
  ExprId number(float value) { return constant(Base::Float, std::array{Scalar::of(value)}); }
  ExprId integer(int32_t value) { return constant(Base::Int, std::array{Scalar::of(value)}); }
  ExprId swizzle(ExprId vector, Lanes lanes);
  ExprId index(std::array<ExprId, 2> parts) { return build_.index(parts[0], token(), parts[1]); }
  ExprId unary(Op op, ExprId operand) { return build_.prefix(token(static_cast<uint32_t>(op)), operand); }
  ExprId binary(Op op, std::array<ExprId, 2> parts) {
    return build_.binary(parts[0], token(static_cast<uint32_t>(op)), parts[1]);
  }
  ExprId select(std::array<ExprId, 3> parts) { return build_.select(parts[0], token(), parts[1], parts[2]); }

  // A call is its callee, made first, and then its arguments.
  ExprId callee(NameId function) { return build_.callee(name(function)).first; }
  ExprId callee(TypeId type) { return build_.callee(build_.type_name(token(type.index))).first; }
  ExprId call(Exprs parts) { return call(std::span(parts)); }
  ExprId call(std::span<const ExprId> parts);
  // A vector with the scalar `make(lane)` for each lane.
  template <typename Make>
  ExprId by_lane(Base base, Lanes lanes, Make make) {
    if (lanes.count == 1) return make(lanes.lanes[0]);
    std::array<ExprId, 5> parts{callee(vector_type(base, lanes.count))};
    for (uint32_t at = 0; at < lanes.count; ++at) parts[at + 1] = make(lanes.lanes[at]);
    return call({parts.data(), lanes.count + 1});
  }

  // These make a statement, for add() or for another list.
  StmtId expression(ExprId expr) { return build_.statement(StmtKind::Expression, token(), expr); }
  StmtId assignment(std::array<ExprId, 2> parts) { return expression(build_.assign(parts[0], token(), parts[1])); }
  StmtId variable(TypeId type, NameId name, ExprId initializer = {});
  // `qualifiers` are keywords. A `length` of 0 is no array.
  StmtId global(std::initializer_list<NameId> qualifiers, TypeId type, NameId name, uint32_t length = 0);
  StmtId located_output(TypeId type, NameId name, int32_t location);
  StmtId highp_default(TypeId type);
  StmtId jump(StmtKind kind, ExprId result = {}) { return build_.statement(kind, token(), result); }
  StmtId block(StmtList body) { return build_.statement(StmtKind::Block, token(), {}, body.first); }
  StmtId if_then(ExprId test, StmtId then, StmtId otherwise = {}) {
    return build_.statement(StmtKind::If, token(), test, then, otherwise);
  }
  // for (int counter = 0; test; ++counter) body
  StmtId counting_loop(NameId counter, ExprId test, StmtId body);
  StmtId function(TypeId result, NameId name, std::initializer_list<Parameter> parameters, StmtList body);

  void add(StmtId statement) { tree_.append(statements, statement); }
  void add(StmtList& list, StmtId statement) { tree_.append(list, statement); }
  StmtList join(StmtList front, StmtList back);
  void insert_after(StmtId place, StmtId statement);

  size_t node_count() const { return size_t{tree_.exprs.size()} + tree_.stmts.size(); }

  StmtList statements{};  // of the block in hand
  StmtList globals{};

 private:
  // The kind is one that SyntaxBuilder takes no notice of.
  Token token(uint32_t value = 0) const { return {TokenKind::Identifier, where_, value}; }
  StmtId declaration(ExprList qualifiers, TypeId type, NameId name, ExprList brackets, ExprId initializer);

  Tree& tree_;
  SyntaxBuilder build_;
  Spellings& spellings_;
  Location where_{};
  size_t value_count_ = 0;
  std::array<std::array<NameId, 256>, 4> swizzle_names_{};  // by length, then by two bits for each letter
};

}  // namespace glvet::d3d9
