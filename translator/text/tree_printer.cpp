#include "text/tree_printer.h"

#include <array>
#include <cmath>

#include "desktop/tree_text.h"
#include "text/tree_tags.h"
#include "tree_heads.h"
#include "typing.h"

namespace glvet {
namespace {

constexpr std::array<std::string_view, 4> kPrecisions = {"", " lowp", " mediump", " highp"};

// Each item is written with the space or the new line before it; the first of a list loses its space.
class TreePrinter {
 public:
  TreePrinter(const Shader& shader, TextBuffer& out) : shader_(shader), out_(out) {}

  void print() {
    print_qualifications();
    for (const VariableId id : shader_.globals) {
      print_structs();
      if (!tree_[id].is_builtin() && !is_predeclared(tree_[id].name)) print_global(id);
    }
    print_structs();
    for (const FunctionId id : shader_.functions) print_function(id);
    out_ << '\n';
  }

 private:
  // Out of line, as the buffer's is large and nothing here is in a hurry.
  [[gnu::noinline]] void put(std::string_view text) {
    if (text.starts_with(' ') && out_.view().ends_with('(')) text.remove_prefix(1);
    out_ << text;
  }
  void put(std::string_view text, uint32_t number) {
    put(text);
    out_ << number;
  }
  void open(std::string_view head) {
    out_.new_line(depth_++);
    put("(");
    put(head);
  }
  void close() {
    --depth_;
    put(")");
  }

  bool is_predeclared(NameId name) const { return kHasDesktop && desktop::is_predeclared(shader_, name); }
  // Desktop GLSL's precisions mean nothing, and its first versions have no words for them.
  void print_precision(Precision precision) {
    if (!shader_.has(Trait::Desktop)) put(kPrecisions[static_cast<size_t>(precision)]);
  }

  void print_builtin_name(NameId name) {
    put(" ");
    put(tree_[name]);
  }

  void print_variable_name(VariableId id) {
    tree_[id].is_builtin() ? print_builtin_name(tree_[id].name) : print_name(tree_[id].name, tags_[id]);
  }

  void print_name(NameId name, uint32_t tag = 0) {
    put(" ");
    kHasDesktop&& shader_.is_from_desktop ? put(desktop::name_in_tree(shader_, tree_[name])) : put(tree_[name]);
    if (tag != 0) put(":", tag);
  }

  void print_field_name(FieldId id) { tree_[id].name ? print_name(tree_[id].name) : put(" field", id.index); }

  void print_type(TypeId type) {
    const TypeId element = tree_.types.without_array(type);
    if (is_keyword_type(element)) {
      put(" ");
      put(type_keyword(element));
    } else {
      print_name(tree_.types.struct_of(element).name, tags_[tree_[element].structure]);
    }
    if (element == type) return;
    put("[", tree_[type].length);
    put("]");
  }

  void print_declared_type(TypeId type, Precision precision) {
    if (precision == Precision::None && takes_precision(tree_.types, type)) precision = Precision::High;
    shows_highp_ |= precision == Precision::High;
    print_precision(precision);
    print_type(type);
  }

  static bool is_decimal(Scalar scalar) { return std::isnormal(scalar.as_float()) || scalar.as_float() == 0; }

  void print_scalar(Base base, Scalar scalar) {
    put(" ");
    if (base == Base::Bool) return put(scalar.as_bool() ? "true" : "false");
    if (base == Base::Float && !is_decimal(scalar)) return put("bits ", scalar.bits);
    if (base == Base::Float) out_ << scalar.as_float();
    if (base == Base::Int) out_ << scalar.as_int();
    if (base == Base::Uint) out_ << scalar.bits << 'u';
  }

  void print_constant(ExprId id) {
    const Expr& expr = tree_[id];
    const Type& type = tree_[expr.type];
    const bool is_literal = type.is_scalar() && expr.is_constant && expr.precision == Precision::None &&
                            (type.base != Base::Float || is_decimal(tree_.scalar_of(id)));
    if (!is_literal) {
      put(expr.is_constant ? " (const" : " (value");
      print_precision(expr.precision);
      print_type(expr.type);
    }
    for (const Scalar scalar : tree_.value_of(id)) print_scalar(type.base, scalar);
    if (!is_literal) put(")");
  }

  static std::string_view head_of(const Expr& expr) {
    switch (expr.kind) {
      case ExprKind::Increment: return expr.op >= Op::PostIncrement ? "post" : "";
      case ExprKind::Assign: return "=";
      case ExprKind::Select: return "?";
      case ExprKind::Comma: return ",";
      case ExprKind::Index: return "index";
      case ExprKind::Field:
      case ExprKind::Swizzle: return ".";
      case ExprKind::Construct: return "new";
      case ExprKind::Call:
      case ExprKind::BuiltinCall: return "call";
      default: return "";
    }
  }

  // What the checker leaves of `f().length()`. WebGL 2 refuses that comma if it is written out.
  bool is_length(const Expr& expr) const {
    const ExprId second = tree_[expr.first].next;
    return expr.kind == ExprKind::Comma && shader_.has(Trait::WholeArrays) && tree_.type_of(expr.first).is_array() &&
           expr.type == kInt && tree_[second].value && tree_.scalar_of(second).bits == tree_.type_of(expr.first).length;
  }

  void print_expression(ExprId id) {
    const Expr& expr = tree_[id];
    const Expr& first = tree_[expr.first];
    const Struct& owner = tree_.types.struct_of(first.type);
    if (expr.kind == ExprKind::Constant) return print_constant(id);
    if (expr.kind == ExprKind::Variable) {
      is_mentioned_[expr.payload] = true;
      return print_variable_name(expr.variable());
    }
    if (owner.is_block && first.kind == ExprKind::Variable && !tree_[first.variable()].name) {
      return print_field_name(owner.field(expr.payload));
    }

    if (is_length(expr)) {
      put(" (length int");
      print_expression(expr.first);
      return put(")");
    }

    put(" (");
    if (expr.kind == ExprKind::Assign) put(spelling(expr.op));
    put(head_of(expr));
    if (expr.kind != ExprKind::Assign) put(spelling(expr.op));
    print_type(expr.type);
    if (expr.kind == ExprKind::Call) print_name(tree_[expr.function()].name, tags_[expr.function()]);
    if (expr.kind == ExprKind::BuiltinCall) print_builtin_name(info(expr.builtin()).name);
    for (const ExprId operand : tree_.operands(id)) print_expression(operand);
    if (expr.kind == ExprKind::Field) print_field_name(owner.field(expr.payload));
    if (expr.kind == ExprKind::Swizzle) {
      put(" ");
      for (uint32_t at = 0; at < tree_[expr.type].rows; ++at) put({&"xyzw"[expr.component(at)], 1});
    }
    put(")");
  }

  std::string_view storage_word(const Variable& variable) const {
    const bool has_in_out = shader_.has(Trait::InOutVariables) || shader_.extensions.has(Extension::ExplicitLocations);
    switch (variable.storage) {
      case Storage::Const: return " const";
      case Storage::InParam: return variable.is_read_only ? " const" : "";
      case Storage::OutParam: return " out";
      case Storage::InOutParam: return " inout";
      case Storage::Uniform: return " uniform";
      case Storage::Input: return has_in_out ? " in" : shader_.stage == Stage::Vertex ? " attribute" : " varying";
      case Storage::Output: return has_in_out ? " out" : " varying";
      default: return "";
    }
  }

  void print_variable(VariableId id, ExprId initializer) {
    const Variable& variable = tree_[id];
    if (variable.location >= 0) {
      put(" (layout location ", static_cast<uint32_t>(variable.location));
      if (variable.blend_index >= 0) put(" index ", static_cast<uint32_t>(variable.blend_index));
      put(")");
    }
    if (variable.is_invariant) put(" invariant");
    if (variable.states_interpolation && variable.interpolation == Interpolation::Smooth) put(" smooth");
    if (variable.interpolation == Interpolation::Flat) put(" flat");
    if (variable.interpolation == Interpolation::NoPerspective) put(" noperspective");
    if (variable.sampling != Sampling::Center) put(variable.sampling == Sampling::Sample ? " sample" : " centroid");
    put(storage_word(variable));
    print_declared_type(variable.type, variable.precision);
    print_variable_name(id);
    if (initializer) print_expression(initializer);
  }

  void print_fields(const Struct& structure) {
    for (uint32_t at = 0; at < structure.field_count; ++at) {
      const Field& field = tree_[structure.field(at)];
      open("");
      if (field.row_major != structure.row_major)
        put(field.row_major ? " (layout row_major)" : " (layout column_major)");
      print_declared_type(field.type, field.precision);
      print_field_name(structure.field(at));
      close();
    }
  }

  // As far as the next block, which comes with its variable. The structs then keep their order.
  void print_structs() {
    for (; next_struct_.index < tree_.types.struct_count() && !tree_[next_struct_].is_block; ++next_struct_.index) {
      if (tree_[next_struct_].is_builtin || is_predeclared(tree_[next_struct_].name)) continue;
      open("struct");
      print_type(tree_[next_struct_].type);
      print_fields(tree_[next_struct_]);
      close();
    }
  }

  void print_block_layout(const Struct& block) {
    const bool states_packing = shader_.has(Trait::Desktop) && block.packing != BlockPacking::Shared;
    if (!states_packing && !block.row_major) return;
    put(" (layout");
    if (states_packing) put(block.packing == BlockPacking::Packed ? " packed" : " std140");
    put(block.row_major ? " row_major)" : ")");
  }

  void print_global(VariableId id) {
    const Variable& variable = tree_[id];
    const Struct& block = tree_.types.struct_of(tree_.types.without_array(variable.type));
    if (block.is_block) {
      open("interface");
      print_block_layout(block);
      put(" uniform");
      print_type(variable.type);
      if (variable.name) print_name(variable.name);
      print_fields(block);
      ++next_struct_.index;
      is_mentioned_[id.index] = true;
    } else {
      open("var");
      print_variable(id, variable.initializer);
    }
    close();
  }

  void print_qualifications() {
    constexpr std::array<std::string_view, 4> kDepths = {"", "any", "greater", "less"};
    if (shader_.view_count != 0) {
      put("\n(qualify (layout num_views ", shader_.view_count);
      put(") in)");
    }
    if (shader_.depth_layout != DepthLayout::Unspecified) {
      put("\n(var (layout depth_");
      put(kDepths[static_cast<size_t>(shader_.depth_layout)]);
      put(") out highp float gl_FragDepth)");
    }
    for (const VariableId id : shader_.builtins) {
      const Variable& variable = tree_[id];
      if (variable.builtin == BuiltinVariable::ClipDistance || variable.builtin == BuiltinVariable::CullDistance) {
        print_global(id);
      } else if (variable.is_invariant) {
        open("qualify invariant");
        print_builtin_name(variable.name);
        close();
      }
    }
  }

  void print_clause(ExprId expr) {
    put(expr ? " (expr" : " (");
    if (expr) print_expression(expr);
    put(")");
  }

  bool may_never_end(const Stmt& stmt) const {
    const Expr& test = tree_[stmt.expr];
    if (stmt.kind != StmtKind::For && stmt.kind != StmtKind::While) return false;
    return !stmt.expr || test.value || (test.kind == ExprKind::Variable && tree_[test.variable()].starts_true);
  }

  // The rules ask for a `return` or a way out of a loop, and the source's may have been in a dead branch.
  void print_dropped_jumps(StmtId block, const Stmt& parent) {
    if (may_never_end(parent) && !has_break_) {
      open("if false (block (break))");
      close();
    }
    if (block != function_->body || function_->result == kVoid || has_return_) return;
    open("if false (block (var");
    print_declared_type(function_->result, function_->precision);
    put(" :0) (return :0))");
    close();
  }

  void print_statement(StmtId id, const Stmt& parent = {}) {
    const Stmt& stmt = tree_[id];
    const bool takes_breaks = stmt.is_loop() || stmt.kind == StmtKind::Switch;
    const bool had_break = has_break_;
    has_break_ = (has_break_ && !takes_breaks) || stmt.kind == StmtKind::Break;
    has_return_ |= stmt.kind == StmtKind::Return;
    open(kStatementHeads[static_cast<size_t>(stmt.kind)]);
    if (stmt.kind == StmtKind::Declare) {
      print_variable(stmt.variable(), stmt.expr);
    } else if (stmt.kind == StmtKind::For) {
      stmt.other ? print_statement(stmt.other) : print_clause({});
      print_clause(stmt.expr);
      print_clause(stmt.step);
    } else if (stmt.expr) {
      print_expression(stmt.expr);
    }
    for (const StmtId child : tree_.chain(stmt.body)) {
      if (!out_.overflowed()) print_statement(child, stmt);
    }
    if (stmt.kind == StmtKind::If && stmt.other) print_statement(stmt.other);
    print_dropped_jumps(id, parent);
    if (id == tree_[shader_.functions.back()].body) print_dropped_facts();
    if (takes_breaks) has_break_ = had_break;
    close();
  }

  void print_mention(VariableId id) {
    if (!tree_[id].is_used || is_mentioned_[id.index]) return;
    is_mentioned_[id.index] = true;
    // A desktop link asks whether an output is written, if only by dead code.
    const bool is_written = shader_.has(Trait::Desktop) && tree_[id].is_written && tree_[tree_[id].type].is_basic();
    open(is_written ? "if false (block (expr (=" : "expr");
    if (is_written) {
      print_type(tree_[id].type);
      print_variable_name(id);
    }
    print_variable_name(id);
    if (is_written) put(")))");
    close();
  }

  // What only dropped code showed, as statements that the checker will drop again: static use, and that an ES 1.00
  // fragment shader asks for highp.
  void print_dropped_facts() {
    for (const VariableId id : shader_.globals) print_mention(id);
    for (const VariableId id : shader_.builtins) print_mention(id);
    if (shows_highp_ || !shader_.has(Trait::OptionalHighp) || shader_.stage != Stage::Fragment) return;
    bool has_highp = false;
    for (VariableId id{1}; id.index < tree_.variables.size(); ++id.index)
      has_highp |= tree_[id].precision == Precision::High;
    for (FunctionId id{1}; id.index < tree_.functions.size(); ++id.index)
      has_highp |= tree_[id].precision == Precision::High;
    if (!has_highp) return;
    open("var const highp int :0 0");
    close();
  }

  void print_function(FunctionId id) {
    const Function& function = tree_[id];
    function_ = &function;
    has_return_ = false;
    tags_.begin_function();
    open("function");
    print_declared_type(function.result, function.precision);
    print_name(id == shader_.functions.back() ? known_name("main") : function.name, tags_[id]);
    put(" (");
    for (const VariableId parameter : tree_.parameters(id)) {
      put(" (");
      print_variable(parameter, {});
      put(")");
    }
    put(")");
    print_statement(function.body);
    close();
  }

  const Shader& shader_;
  TextBuffer& out_;
  const Tree& tree_ = shader_.tree;
  TreeTags tags_{shader_};
  std::vector<bool> is_mentioned_ = std::vector<bool>(tree_.variables.size());
  StructId next_struct_{1};
  const Function* function_ = nullptr;
  uint32_t depth_ = 0;
  bool has_return_ = false;
  bool has_break_ = false;  // of the innermost loop or switch
  bool shows_highp_ = false;
};

void print_version(Version version, TextBuffer& out) {
  const Language& language = info(version);
  out << "#version " << uint32_t{language.number} << (language.profile.empty() ? "" : " ") << language.profile << '\n';
}

}  // namespace

void print_webgl_directives(const Shader& shader, ExtensionSet required, TextBuffer& out) {
  if (shader.version != kDefaultVersion) print_version(shader.version, out);
  for (const ExtensionInfo& extension : kExtensions) {
    if (!shader.extensions.has(extension.id)) continue;
    out << "#extension " << extension.directive << (required.has(extension.id) ? ":require\n" : ":enable\n");
  }
  if (shader.invariant_all) out << "#pragma STDGL invariant(all)\n";
}

void print_tree(const Shader& shader, TextBuffer& out) {
  if (shader.version == kDefaultVersion) print_version(shader.version, out);
  print_webgl_directives(shader, {}, out);
  if (kHasDesktop && shader.is_from_desktop) out << desktop::tree_preamble(shader);
  TreePrinter(shader, out).print();
}

}  // namespace glvet
