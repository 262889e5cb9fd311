#include "check/hints.h"

#include <algorithm>
#include <string>
#include <utility>

#include "preprocess/text_scanner.h"
#include "syntax/operand_text.h"
#include "syntax/syntax_builder.h"

namespace glvet {
namespace {

// Declarations looked at for one shader's notes.
constexpr uint32_t kMostSearchWork = 1U << 22;

// What GLSL calls a name of HLSL's, Metal's or C's.
std::string glsl_name_for(std::string_view name) {
  static constexpr std::pair<std::string_view, std::string_view> kFunctions[] = {
      {"lerp", "mix"},   {"frac", "fract"}, {"fmod", "mod"},       {"rsqrt", "inversesqrt"},
      {"atan2", "atan"}, {"ddx", "dFdx"},   {"ddy", "dFdy"},       {"fabs", "abs"},
      {"fmin", "min"},   {"fmax", "max"},   {"tex2D", "texture2D"}};
  static constexpr std::pair<std::string_view, std::string_view> kScalars[] = {
      {"float", ""}, {"half", ""}, {"fixed", ""}, {"int", "i"}, {"uint", "u"}, {"bool", "b"}};
  for (const auto& [theirs, ours] : kFunctions) {
    if (name == theirs) return std::string(ours);
  }
  for (const auto& [scalar, prefix] : kScalars) {
    if (!name.starts_with(scalar)) continue;
    const std::string_view size = name.substr(scalar.size());
    if (size.size() == 1) return std::string(prefix).append("vec").append(size);
    if (size.size() == 3 && size[0] == size[2] && size[1] == 'x' && prefix.empty()) return std::string("mat") + size[0];
  }
  return "";
}

struct TextSpan {
  uint32_t begin = 0;
  uint32_t end = 0;  // 0 if it is not known
};

bool is_selection(const Expr& expr) {
  return expr.kind == ExprKind::Index || expr.kind == ExprKind::Field || expr.kind == ExprKind::Swizzle;
}

// Of a name, a literal or a call, with its selections. Folding and parentheses lose the place of anything else.
TextSpan span_of_operand(const Context& context, ExprId id) {
  const Tree& tree = context.tree;
  uint32_t steps = 0;
  for (; is_selection(tree[id]) && !tree[id].parenthesized && ++steps < OperandText::kLongest;) id = tree[id].first;
  const Expr& start = tree[id];
  const bool is_plain = start.kind == ExprKind::Variable || start.kind == ExprKind::Constant ||
                        (start.kind >= ExprKind::Construct && start.kind <= ExprKind::BuiltinCall);
  if (!is_plain || start.parenthesized || context.sources.expansion_of(start.where) != nullptr) return {};
  const OperandText text(context.sources);
  const uint32_t begin = context.sources.position_of(start.where);
  if (text[text.before_blanks(begin) - 1] == '.' || text[begin] == '[') return {};
  return {begin, text.end_of_operand(begin)};
}

// The text of a value, or of a chain of binary operators on one line.
TextSpan span_of_value(const Context& context, ExprId id) {
  const Tree& tree = context.tree;
  const auto outermost = [&](uint32_t side) {
    ExprId edge = id;
    for (uint32_t steps = 0;
         tree[edge].kind == ExprKind::Binary && !tree[edge].parenthesized && steps < OperandText::kLongest; ++steps) {
      edge = tree.operand(edge, side);
    }
    return span_of_operand(context, edge);
  };
  const TextSpan first = outermost(0);
  const TextSpan last = outermost(1);
  if (first.end == 0 || last.end <= first.begin || last.end - first.begin > OperandText::kLongest) return {};
  // An operand in a macro's argument has the macro's punctuation between it and the next.
  int32_t depth = 0;
  for (const char c : OperandText(context.sources).between(first.begin, last.end)) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (c < ' ' || c > '~' || depth < 0 || (c == ',' && depth == 0)) return {};
  }
  return depth == 0 ? TextSpan{first.begin, last.end} : TextSpan{};
}

// Reports `note`, whose first argument is the value with `before` and `after` around it.
void suggest_wrapping(Context& context, Diag note, ExprId value, std::string_view before, std::string_view after,
                      TypeId wanted) {
  const TextSpan span = span_of_value(context, value);
  const std::string_view text = span.end != 0 ? OperandText(context.sources).between(span.begin, span.end) : "...";
  const std::string wrapped = std::string(before).append(text).append(after);
  context.report(note, context.tree[value].where, {wrapped, wanted});
  if (span.end != 0) context.diagnostics.propose(span.begin, span.end, wrapped);
}

// A fourth component is an alpha or a position's w, so it is 1.
std::string filling(TypeId vector, uint32_t supplied) {
  const Type& type = keyword_type(vector);
  std::string text;
  for (uint32_t at = supplied; at < type.rows; ++at) {
    text.append(at == 3 ? ", 1" : ", 0").append(type.base == Base::Float ? ".0" : type.base == Base::Uint ? "u" : "");
  }
  return text;
}

// The start of the line after the last `#version` or `#extension`, and outside its conditionals.
uint32_t end_of_top_directives(Context& context) {
  TextScanner scanner(context.tree, context.sources, 0);
  uint32_t end = 0;
  uint32_t depth = 0;
  bool is_pending = false;
  for (Token token = scanner.next(); token.kind == TokenKind::Hash || token.kind == TokenKind::Newline;
       token = scanner.next()) {
    if (token.kind == TokenKind::Newline) continue;
    const Token directive = scanner.next();
    if (ends_line(directive)) continue;
    const std::string_view word = context.sources.spelling(directive.where);
    if (word.starts_with("if")) ++depth;
    if (word == "endif" && depth > 0) --depth;
    is_pending |= word == "version" || word == "extension";
    scanner.skip_line();
    if (depth == 0 && std::exchange(is_pending, false)) end = scanner.position();
  }
  return end;
}

// The place where a declaration at the outermost level gives `name` the wanted meaning.
Location place_in_declaration(Context& context, const Stmt& stmt, NameId name, Wanted wanted) {
  const Tree& tree = context.tree;
  if (stmt.kind == StmtKind::Function)
    return wanted == Wanted::Function && stmt.name() == name ? stmt.where : Location{};
  if (stmt.kind != StmtKind::Declaration) return {};
  if (wanted != Wanted::Value) {
    const Expr& type = tree[stmt.expr];
    return type.kind == ExprKind::Definition && tree[type.definition()].name() == name ? type.where : Location{};
  }
  for (const StmtId id : tree.chain(stmt.body)) {
    ++context.state.search_work;
    if (tree[id].name() == name) return tree[id].where;
  }
  return {};
}

}  // namespace

bool suggest_glsl_name(Context& context, NameId name, Location where) {
  std::string ours = glsl_name_for(context.tree[name]);
  if (ours == "texture2D" && context.has(Trait::NeedsWebGL2)) ours = "texture";
  if (ours.empty() || std::ranges::find(kKnownNames, ours) == kKnownNames.end()) return false;
  context.report(Diag::NoteGlslName, where, {name, ours});
  context.diagnostics.propose(ours);
  return true;
}

bool explain_declaration_below(Context& context, NameId name, Wanted wanted) {
  const Tree& tree = context.tree;
  for (const StmtId id : tree.chain(tree[context.state.external].next)) {
    if (++context.state.search_work > kMostSearchWork) break;
    if (const Location where = place_in_declaration(context, tree[id], name, wanted)) {
      context.report(tree[id].kind == StmtKind::Function ? Diag::NoteFunctionBelow : Diag::NoteDeclaredBelow, where,
                     {name});
      return true;
    }
  }
  return false;
}

bool explain_ended_scope(Context& context, NameId name) {
  const Tree& tree = context.tree;
  const VariableId first = tree[context.state.function].first_parameter;
  const uint32_t start = context.sources.position_of(tree[context.state.function].where);
  for (VariableId id{tree.variables.size() - 1}; id != first && context.state.function; --id.index) {
    const Variable& variable = tree[id];
    if (++context.state.search_work > kMostSearchWork) break;
    if (variable.is_builtin() || !variable.where) continue;
    if (context.sources.position_of(variable.where) < start) break;
    if (variable.name != name) continue;
    context.report(Diag::NoteScopeEnded, variable.where, {name});
    return true;
  }
  return false;
}

void suggest_conversion(Context& context, ExprId value, TypeId wanted) {
  const Tree& tree = context.tree;
  const Expr& expr = tree[value];
  const Type& given = tree[expr.type];
  const Type& type = tree[wanted];
  if (!type.is_basic() || !given.is_basic() || context.diagnostics.is_full()) return;
  const std::string opening = std::string(type_keyword(wanted)) + "(";
  if (given.is_vector() && type.is_vector() && given.rows < type.rows && type.is_numeric()) {
    return suggest_wrapping(context, Diag::NoteAddComponents, value, opening, filling(wanted, given.rows) + ")",
                            wanted);
  }
  if (context.is_desktop) {
    if (given.components == type.components) context.report(Diag::NoteConstruct, expr.where, {wanted});
    return;
  }
  const std::string_view text = context.sources.spelling(expr.where);
  const bool is_decimal = expr.kind == ExprKind::Constant && expr.type == kInt &&
                          text.find_first_not_of("0123456789") == std::string_view::npos &&
                          (text.size() == 1 || !text.starts_with('0'));
  if (is_decimal && (wanted == kFloat || wanted == kUint)) {
    const std::string literal = std::string(text).append(wanted == kFloat ? ".0" : "u");
    context.report(Diag::NoteWriteLiteral, expr.where, {literal, wanted});
    context.diagnostics.propose(literal);
  } else if (given.is_scalar() || given.components >= type.components || (given.is_matrix() && type.is_matrix())) {
    suggest_wrapping(context, Diag::NoteConvert, value, opening, ")", wanted);
  }
}

void suggest_more_components(Context& context, const Expr& constructor, TypeId type, uint32_t supplied) {
  if (!context.tree[type].is_vector() || !context.tree[type].is_numeric()) return;
  const std::string missing = filling(type, supplied);
  context.report(Diag::NoteAddArguments, constructor.where, {missing, type});
  const OperandText text(context.sources);
  const uint32_t begin = context.sources.position_of(constructor.where);
  const uint32_t open = text.after_blanks(begin + static_cast<uint32_t>(type_keyword(type).size()));
  const uint32_t end = text[open] == '(' ? text.end_of_brackets(open) : 0;
  if (end != 0) context.diagnostics.propose(begin, end, std::string(text.between(begin, end - 1)) + missing + ")");
}

void suggest_homogeneous(Context& context, const Expr& product) {
  const Tree& tree = context.tree;
  const ExprId right = tree[product.first].next;
  const Type& matrix = tree.type_of(product.first);
  const Type& vector = tree.type_of(right);
  if (product.op != Op::Multiply || !matrix.is_matrix() || !vector.is_vector() || vector.rows + 1 != matrix.columns)
    return;
  const TypeId wanted = vector_type(Base::Float, matrix.columns);
  suggest_wrapping(context, Diag::NoteAddComponents, right, std::string(type_keyword(wanted)) + "(", ", 1.0)", wanted);
}

void suggest_top_line(Context& context, std::initializer_list<std::string_view> parts) {
  std::optional<uint32_t>& top = context.state.end_of_top_directives;
  if (!top) top = end_of_top_directives(context);
  std::string line;
  for (const std::string_view part : parts) line += part;
  const size_t first_end = context.sources.text().substr(0, 1000).find('\n');
  const bool has_crlf =
      first_end != std::string_view::npos && first_end > 0 && context.sources.text()[first_end - 1] == '\r';
  context.report(Diag::NoteAddLine, SourceMap::at(*top), {line});
  context.diagnostics.propose(*top, *top, line.append(has_crlf ? "\r\n" : "\n"));
}

}  // namespace glvet
