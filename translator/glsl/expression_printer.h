#pragma once

#include "glsl/builtin_calls.h"
#include "glsl/dialect.h"
#include "text/namer.h"
#include "text/precedence.h"
#include "text/text_buffer.h"

namespace glvet {

// Prints expressions and types, and holds what the printers of statements and declarations share.
class ExpressionPrinter {
 public:
  ExpressionPrinter(const Shader& shader, Dialect target, Switches switches, Namer& namer, TextBuffer& text);

  // In parentheses if it binds less tightly than `least`.
  void print(ExprId id, Precedence least = Precedence::Comma);
  // `highp vec2[3]`
  void print_type(TypeId type, Precision precision);
  // `highp vec2 name[3]`
  void print_declarator(TypeId type, Precision precision, std::string_view name);
  // `const highp vec2 name[3] = value`, with no other qualifier.
  void print_variable(VariableId id, ExprId initializer);
  // Nothing on the desktop.
  void print_precision(Precision precision);
  void print_length(TypeId type);

  const Tree& tree;
  const Dialect dialect;
  const Precision default_precision;  // for what has none of its own
  Namer& names;
  TextBuffer& out;
  Capabilities needed;
  BuiltinCalls builtins;

 private:
  void print_operation(const Expr& expr, Precedence least);
  void print_unary(const Expr& expr);
  void print_field(const Expr& expr);
  void print_swizzle(const Expr& expr);
  void print_arguments(const Expr& expr);
  void print_element_type(TypeId type, Precision precision);
  void print_type_name(TypeId type);
  void print_constant(ExprId id, Precedence least);
  void print_scalar(Base base, Scalar scalar);
  void print_nonfinite(Scalar scalar);
};

}  // namespace glvet
