#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "check/context.h"
#include "editor/scope_ends.h"
#include "editor/symbol_table.h"

namespace glvet::editor {

// Watches the checker, and notes what each name means before folding erases it.
class Recorder {
 public:
  Recorder(const Context& context, std::span<const Token> tokens, SymbolTable& table)
      : context_(context), tree_(context.tree), scope_ends_(tokens, context.sources), table_(table) {}

  // The nodes of one expression, before it is checked.
  void note_expression(ExprId first, ExprId root);
  void note_name(const Expr& name);
  void note_builtin_call(Location where, const BuiltinOverload& overload);
  // A prototype's or a definition's name.
  void note_function(FunctionId function, Location where);
  // Fills the table, before the rules rename anything.
  void finish();

 private:
  struct NameUse {
    Location where;
    NameId name;
    Symbol symbol;
  };
  struct MemberUse {
    Location where;
    NameId name;
    ExprId base;
  };
  // What a call chose among the overloads of its name.
  struct Choice {
    uint32_t where;  // a Location
    FunctionId function;
    const BuiltinOverload* builtin;
  };

  int32_t add_declared(Entry entry, Location where, bool is_global);
  void add_functions();
  void add_variables();
  int32_t struct_entry(TypeId type);
  int32_t field_entry(TypeId type, uint32_t index);
  template <typename Row>
  int32_t builtin_entry(const Row& row);
  int32_t entry_of(const NameUse& use);
  int32_t swizzle_entry(TypeId vector, NameId letters);
  void add_member(const MemberUse& use);

  const Context& context_;
  const Tree& tree_;
  ScopeEnds scope_ends_;
  SymbolTable& table_;

  std::vector<NameUse> names_;
  std::vector<MemberUse> members_;
  std::vector<Choice> choices_;
  std::vector<std::pair<FunctionId, Location>> headers_;

  // Indices into the table. A struct's fields follow it.
  std::vector<int32_t> variables_;
  std::vector<int32_t> functions_;
  std::vector<int32_t> structs_;
  std::map<const void*, int32_t> builtins_;
  std::map<uint64_t, int32_t> swizzles_;
};

}  // namespace glvet::editor
