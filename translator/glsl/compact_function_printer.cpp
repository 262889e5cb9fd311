// Prints functions in the compact style: neighbouring declarations are joined, and a body of one statement has no
// braces.
#include "glsl/function_printer.h"
#include "text/statement_printer.h"

namespace glvet {
namespace {

class CompactFunctionPrinter : public StatementPrinter<CompactFunctionPrinter> {
 public:
  explicit CompactFunctionPrinter(ExpressionPrinter& expressions)
      : StatementPrinter(expressions.tree, expressions.out), expressions_(expressions) {}

  void print_expression(ExprId id) { expressions_.print(id); }
  void print_declaration(const Stmt& stmt) { expressions_.print_variable(stmt.variable(), stmt.expr); }
  void print_block(StmtId id);
  void print_body(StmtId block, bool precedes_else);

 private:
  bool needs_braces(StmtId block) const;
  bool would_take_else(StmtId block) const;

  ExpressionPrinter& expressions_;
};

void CompactFunctionPrinter::print_block(StmtId id) {
  out_ << '{';
  bool is_joined = false;
  for (const StmtId statement : tree_.statements(id)) {
    if (out_.overflowed()) break;
    const Stmt& stmt = tree_[statement];
    if (stmt.kind != StmtKind::Declare) {
      print_statement(statement);
      continue;
    }
    is_joined ? expressions_.print_joined_variable(stmt.variable(), stmt.expr) : print_declaration(stmt);
    const Stmt& next = tree_[stmt.next];
    is_joined = next.kind == StmtKind::Declare && expressions_.can_join(stmt.variable(), next.variable());
    out_ << (is_joined ? ',' : ';');
  }
  out_ << '}';
}

void CompactFunctionPrinter::print_body(StmtId block, bool precedes_else) {
  if (!tree_[block].body) {
    out_ << ';';
  } else if (needs_braces(block) || (precedes_else && would_take_else(block))) {
    print_block(block);
  } else {
    print_statement(tree_[block].body);
  }
}

bool CompactFunctionPrinter::needs_braces(StmtId block) const {
  const Stmt& first = tree_[tree_[block].body];
  return first.next || first.kind == StmtKind::Declare;
}

// Whether the body, printed without braces, ends in an `if` that has no `else`.
bool CompactFunctionPrinter::would_take_else(StmtId block) const {
  while (!needs_braces(block)) {
    const Stmt& only = tree_[tree_[block].body];
    if (only.kind == StmtKind::If && !only.other) return true;
    if (only.kind != StmtKind::If && only.kind != StmtKind::For && only.kind != StmtKind::While) break;
    block = only.kind == StmtKind::If ? only.other : only.body;
  }
  return false;
}

}  // namespace

void print_compact_body(StmtId body, ExpressionPrinter& expressions) {
  CompactFunctionPrinter(expressions).print_block(body);
}

}  // namespace glvet
