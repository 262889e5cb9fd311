#include "glsl/function_printer.h"

namespace glvet {
namespace {

class FunctionPrinter {
 public:
  explicit FunctionPrinter(ExpressionPrinter& expressions) : expressions_(expressions) {}

  void print_function(FunctionId id, std::string_view name);

 private:
  void print_block(StmtId id);
  void print_statement(StmtId id);
  void print_clause(const Stmt& stmt);
  void print_test(ExprId test);
  void print_if(const Stmt& first);
  void print_for(const Stmt& stmt);
  void print_case(const Stmt& stmt);

  ExpressionPrinter& expressions_;
  const Tree& tree_ = expressions_.tree;
  TextBuffer& out_ = expressions_.out;
  uint32_t depth_ = 0;
};

void FunctionPrinter::print_function(FunctionId id, std::string_view name) {
  const Function& function = tree_[id];
  expressions_.names.begin_function();
  out_ << '\n';
  expressions_.print_type(function.result, function.precision);
  out_ << ' ' << name << '(';
  for (const VariableId parameter : tree_.parameters(id)) {
    if (parameter != function.first_parameter) out_ << ", ";
    if (tree_[parameter].storage == Storage::OutParam) out_ << "out ";
    if (tree_[parameter].storage == Storage::InOutParam) out_ << "inout ";
    expressions_.print_variable(parameter, {});
  }
  out_ << ") ";
  print_block(function.body);
  out_ << '\n';
}

void FunctionPrinter::print_block(StmtId id) {
  out_ << '{';
  ++depth_;
  for (const StmtId statement : tree_.statements(id)) {
    if (out_.overflowed()) break;
    out_.new_line(depth_ - (tree_[statement].kind == StmtKind::Case ? 1 : 0));
    print_statement(statement);
  }
  out_.new_line(--depth_);
  out_ << '}';
}

void FunctionPrinter::print_statement(StmtId id) {
  const Stmt& stmt = tree_[id];
  switch (stmt.kind) {
    case StmtKind::Block: return print_block(id);
    case StmtKind::If: return print_if(stmt);
    case StmtKind::For: return print_for(stmt);
    case StmtKind::Case: return print_case(stmt);
    case StmtKind::While:
    case StmtKind::Switch:
      out_ << (stmt.kind == StmtKind::While ? "while" : "switch");
      print_test(stmt.expr);
      out_ << ' ';
      return print_block(stmt.body);
    case StmtKind::DoWhile:
      out_ << "do ";
      print_block(stmt.body);
      out_ << " while";
      print_test(stmt.expr);
      break;
    case StmtKind::Expression:
    case StmtKind::Declare: print_clause(stmt); break;
    case StmtKind::Break: out_ << "break"; break;
    case StmtKind::Continue: out_ << "continue"; break;
    case StmtKind::Discard: out_ << "discard"; break;
    case StmtKind::Return:
      out_ << "return";
      if (stmt.expr) {
        out_ << ' ';
        expressions_.print(stmt.expr);
      }
      break;
    default: GLVET_UNREACHABLE();
  }
  out_ << ';';
}

void FunctionPrinter::print_clause(const Stmt& stmt) {
  if (stmt.kind == StmtKind::Declare) {
    expressions_.print_variable(stmt.variable(), stmt.expr);
  } else {
    expressions_.print(stmt.expr);
  }
}

void FunctionPrinter::print_test(ExprId test) {
  out_ << " (";
  expressions_.print(test);
  out_ << ')';
}

void FunctionPrinter::print_if(const Stmt& first) {
  for (const Stmt* stmt = &first;;) {
    out_ << "if";
    print_test(stmt->expr);
    out_ << ' ';
    print_block(stmt->body);
    if (!stmt->other) return;
    out_ << " else ";
    const Stmt& nested = tree_[tree_[stmt->other].body];
    if (nested.kind != StmtKind::If || nested.next) return print_block(stmt->other);
    stmt = &nested;
  }
}

void FunctionPrinter::print_for(const Stmt& stmt) {
  out_ << "for (";
  if (stmt.other) print_clause(tree_[stmt.other]);
  for (const ExprId part : {stmt.expr, stmt.step}) {
    out_ << ';';
    if (!part) continue;
    out_ << ' ';
    expressions_.print(part);
  }
  out_ << ") ";
  print_block(stmt.body);
}

void FunctionPrinter::print_case(const Stmt& stmt) {
  if (stmt.expr) {
    out_ << "case ";
    expressions_.print(stmt.expr);
  } else {
    out_ << "default";
  }
  // A label needs a statement, and the source's may have left none in the tree.
  out_ << (stmt.next ? ":" : ": break;");
}

}  // namespace

void print_functions(const Shader& shader, ExpressionPrinter& expressions) {
  FunctionPrinter printer(expressions);
  for (const FunctionId id : shader.functions) {
    printer.print_function(id, id == shader.functions.back() ? "main" : expressions.names.function(id));
  }
}

}  // namespace glvet
