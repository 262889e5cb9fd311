#include <algorithm>

#include "assertion.h"
#include "hlsl/divergence.h"
#include "hlsl/entry_point.h"
#include "hlsl/printer.h"

namespace glvet::hlsl {
namespace {

// Deeper code is indented no further, so that the size stays linear.
constexpr uint32_t kMaxIndent = 16;

}  // namespace

void Printer::function_name(FunctionId id) {
  if (zero_gradients_ && memory_.facts[id.index].needs_twin) out() << "_z";
  out() << (id == shader_.functions.back() ? kInnerMain : namer_.function(id));
}

// An `out` parameter is `inout`: FXC can't see that a loop zeroes all of an array, and would refuse it as unset.
void Printer::function(FunctionId id) {
  namer_.begin_function();
  out() << '\n';
  result_type(tree_[id].result);
  out() << ' ';
  function_name(id);
  out() << '(';
  for (const VariableId parameter : tree_.parameters(id)) {
    if (tree_[parameter].is_copied_out()) out() << "inout ";
    type(tree_[parameter].type);
    out() << ' ' << namer_.variable(parameter);
    if (tree_[parameter].next) out() << ", ";
  }
  out() << ") ";
  block(tree_[id].body);
  out() << '\n';
}

void Printer::block(StmtId id) {
  out() << '{';
  ++depth_;
  for (const StmtId child : tree_.statements(id)) {
    out().new_line(std::min(depth_, kMaxIndent));
    statement(child);
  }
  --depth_;
  out().new_line(std::min(depth_, kMaxIndent));
  out() << '}';
}

void Printer::statement(StmtId id) {
  const Stmt& stmt = tree_[id];
  switch (stmt.kind) {
    case StmtKind::Block: return block(id);
    case StmtKind::If: return if_statement(stmt);
    case StmtKind::For:
    case StmtKind::While:
    case StmtKind::DoWhile: return loop(stmt);
    case StmtKind::Switch:
      out() << "switch (";
      expression(stmt.expr);
      out() << ") ";
      return block(stmt.body);
    case StmtKind::Case:
      out() << (stmt.expr ? "case " : "default");
      if (stmt.expr) expression(stmt.expr);
      out() << ':';
      return;
    case StmtKind::Return:
      if (tree_.type_of(stmt.expr).is_array()) return return_array(stmt.expr);
      [[fallthrough]];
    default: simple_statement(stmt); out() << ';';
  }
}

void Printer::simple_statement(const Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::Expression: break;
    case StmtKind::Declare:
      type(tree_[stmt.variable()].type);
      out() << ' ' << namer_.variable(stmt.variable());
      if (stmt.expr) out() << " = ";
      break;
    case StmtKind::Return: out() << (stmt.expr ? "return " : "return"); break;
    case StmtKind::Break: out() << "break"; break;
    case StmtKind::Continue: out() << "continue"; break;
    case StmtKind::Discard: out() << "discard"; break;
    default: GLVET_UNREACHABLE();
  }
  if (stmt.expr) expression(stmt.expr);
}

void Printer::return_array(ExprId array) {
  out() << "{ ";
  result_type(tree_[array].type);
  out() << " w; w.v = ";
  expression(array);
  out() << "; return w; }";
}

void Printer::if_statement(const Stmt& stmt) {
  out() << "if (";
  expression(stmt.expr);
  out() << ") ";
  block(stmt.body);
  if (!stmt.other) return;
  out() << " else ";
  const Stmt& first = tree_[tree_[stmt.other].body];
  first.kind == StmtKind::If && !first.next ? if_statement(first) : block(stmt.other);
}

void Printer::loop(const Stmt& stmt) {
  const bool outer = zero_gradients_;
  if (stmt.kind == StmtKind::DoWhile) {
    zero_gradients_ |= is_divergent(stmt);
    out() << "do ";
    block(stmt.body);
    out() << " while (";
    expression(stmt.expr);
    out() << ");";
  } else {
    out() << "for (";
    if (stmt.other) simple_statement(tree_[stmt.other]);
    zero_gradients_ |= is_divergent(stmt);
    for (const ExprId part : {stmt.expr, stmt.step}) {
      out() << (part ? "; " : ";");
      if (part) expression(part);
    }
    out() << ") ";
    block(stmt.body);
  }
  zero_gradients_ = outer;
}

}  // namespace glvet::hlsl
