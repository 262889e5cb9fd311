// Spells a lowered shader, all but its entry point. Beside the namer's, its names start with:
//   _y  an array or an anonymous struct    _h  a helper    _k, _c  a buffer and its contents    _t, _p  a texture and
//   its sampler _z  a function's twin, which takes every gradient as zero
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "diagnostics.h"
#include "hlsl/bindings.h"
#include "hlsl/lookups.h"
#include "hlsl/lowering.h"
#include "hlsl/resources.h"
#include "text/namer.h"
#include "text/text_buffer.h"

namespace glvet::hlsl {

// What a printer keeps for the next shader.
struct PrinterMemory {
  TextBuffer declarations;
  TextBuffer helpers;
  TextBuffer functions;
  Resources resources;
  std::vector<FunctionFacts> facts;
  std::vector<bool> used_types;
  std::vector<bool> result_types;
};

class Printer {
 public:
  Printer(const Shader& shader, Namer& namer, PrinterMemory& memory, HlslBindings& bindings, Diagnostics& diagnostics)
      : shader_(shader), namer_(namer), memory_(memory), bindings_(bindings), diagnostics_(diagnostics) {}

  // The code is `declarations`, `helpers` and `functions`, in that order.
  void print();

 private:
  // In rising order.
  enum class Level : uint8_t {
    Select,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Order,
    Shift,
    Sum,
    Product,
    Unary,
    Postfix
  };
  enum class HelperKind : uint8_t { Builtin, Equal, Load, Lookup, AnyLookup, IntegerSampling };
  struct Helper {
    uint32_t number;
    bool is_new;  // the caller must define it
  };

  // What is added to an Address as the code runs: the dynamic indices of `place`, or a helper's own variables.
  struct Steps {
    ExprId place{};
    std::string_view registers;
    std::string_view textures;
  };

  // print_declarations.cpp
  void type(TypeId id);
  void result_type(TypeId id);
  void declare_globals();
  void declare_global(VariableId id);
  void declare_types();
  void declare_resources();

  // print_statements.cpp
  void function(FunctionId id);
  void function_name(FunctionId id);
  void block(StmtId id);
  void statement(StmtId id);
  void simple_statement(const Stmt& stmt);
  void return_array(ExprId array);
  void if_statement(const Stmt& stmt);
  void loop(const Stmt& stmt);

  // print_expressions.cpp
  static Level level_of(Op op);
  void expression(ExprId id, Level least = Level::Select);
  void constant(ExprId id, Level least);
  void scalar(Base base, Scalar value);
  void binary(const Expr& expr, Level least);
  void infix(Op op, ExprId left, Level least);
  void prefix(Op op, ExprId operand, Level least);
  void equality(const Expr& expr, Level least);
  void select(const Expr& expr, Level least);
  void step(ExprId id);
  void construct(const Expr& expr, Level least);
  void cast(TypeId target, ExprId operand, Level least);
  void arguments(ExprId first);
  void list(ExprId first);

  // print_builtins.cpp
  void builtin_call(const Expr& expr, Level least);
  void intrinsic(const Expr& expr, const BuiltinOverload& overload);
  uint32_t equality_helper(TypeId id);
  void compare(TypeId id, std::string_view step, std::string_view field);
  Helper helper(HelperKind kind, uint64_t key);

  // print_uniforms.cpp
  bool is_uniform_place(ExprId id) const;
  Address locate(ExprId place);
  void uniform(ExprId place);
  uint32_t load_helper(TypeId id, Address address);
  void load_matrix(TypeId id, Address start);
  void load_aggregate(TypeId id, Address start);
  void load(TypeId id, Address address, const Steps& steps);
  void position(uint32_t start, const Steps& steps, bool of_textures);

  // print_textures.cpp
  void lookup(const Expr& expr);
  Lookup describe_lookup(const Expr& expr);
  uint32_t lookup_helper(const Lookup& form);
  void texture_and_sampler(uint32_t slot);
  void define_any_lookups();

  bool is_mentioned(BuiltinVariable which) const { return namer_.is_named(shader_.builtin(which)); }
  TextBuffer& out() { return *out_; }

  const Shader& shader_;
  const Tree& tree_ = shader_.tree;
  Namer& namer_;
  PrinterMemory& memory_;
  Resources& resources_ = memory_.resources;
  HlslBindings& bindings_;
  Diagnostics& diagnostics_;
  TextBuffer* out_ = &memory_.functions;
  std::map<uint64_t, uint32_t> helpers_;
  std::vector<Lookup> any_lookups_;  // those whose sampler is known only once the code runs
  uint32_t depth_ = 0;
  bool zero_gradients_ = false;
};

}  // namespace glvet::hlsl
