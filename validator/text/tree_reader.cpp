#include "text/tree_reader.h"

#include "check/declarations.h"
#include "text/tree_tokens.h"
#include "tree_heads.h"

namespace glvet {
namespace {

using enum TokenKind;

// Each expression gives a node even after an error, and makes its operands first, as SyntaxBuilder asks.
class TreeReader {
 public:
  TreeReader(Preprocessor& preprocessor, Context& context, std::vector<TypeClaim>& claims)
      : tree_(context.tree),
        claims_(claims),
        build_(context.tree, context.sources, context.diagnostics),
        in_(preprocessor, context, build_) {}

  Parsed read() {
    while (!in_.at(End)) build_.external(external());
    return {in_.failed() ? StmtId{} : build_.externals(), !in_.failed()};
  }

 private:
  struct WrittenType {
    Token element;
    bool is_keyword;
    Token length;  // End if it is no array
  };

  WrittenType written_type() {
    const bool is_keyword = in_.at(WordRole::Type);
    WrittenType type{is_keyword ? in_.take() : in_.take_name(), is_keyword, {}};
    if (!in_.take(LeftBracket)) return type;
    if (in_.peek().value == 0) in_.expected("a length");
    type.length = in_.take_integer();
    if (!in_.take(RightBracket)) in_.expected("']'");
    return type;
  }

  ExprId element(const WrittenType& type) {
    return type.is_keyword ? build_.type_name(type.element) : build_.name(type.element);
  }

  ExprId whole(const WrittenType& type) {
    const ExprId base = element(type);
    return type.length.kind == End ? base : build_.index(base, type.length, build_.literal(type.length));
  }

  ExprId literal() {
    const bool is_negative = in_.take(Minus);
    Token token = in_.peek();
    if (!is_negative && in_.take("bits")) {
      token = in_.take_integer();
      token.kind = FloatLiteral;
    } else if (in_.at(IntLiteral) || in_.at(FloatLiteral)) {
      if (is_negative) token.value = in_.at(IntLiteral) ? 0U - token.value : token.value ^ (1U << 31);
      in_.take();
    } else if (!is_negative && (in_.at(UintLiteral) || in_.at(WordRole::Boolean))) {
      in_.take();
    } else {
      in_.expected("a value");
    }
    return build_.literal(token);
  }

  // The checker folds the constructor, which takes the precision and the constness of its arguments.
  ExprId constant(bool is_constant_expression) {
    const Precision precision = in_.at(WordRole::Qualifier) ? precision_named(in_.peek().name()) : Precision::None;
    if (precision != Precision::None) in_.take();
    if (!in_.at(WordRole::Type)) in_.expected("a scalar, vector or matrix type");
    ExprList call = build_.callee(build_.type_name(in_.take()));
    do {
      const ExprId id = literal();
      Expr& component = tree_[id];
      component.is_constant = component.passes_as_constant = is_constant_expression;
      if (component.type != kBool) component.precision = precision;
      call = build_.add(call, id);
    } while (in_.more());
    return build_.apply(call);
  }

  ExprId application(ExprId callee) {
    ExprList call = build_.callee(callee);
    while (in_.more()) call = build_.add(call, expression());
    return build_.apply(call);
  }

  // The first with this spelling, or None.
  static Op op_spelled(std::string_view text, Op first, Op last) {
    for (auto op = static_cast<uint8_t>(first); op <= static_cast<uint8_t>(last); ++op) {
      if (spelling(Op{op}) == text) return Op{op};
    }
    return Op::None;
  }

  ExprId operation(Token head, std::string_view text, bool is_postfix) {
    if (text == "call") return application(build_.name(in_.take_name()));
    const ExprId first = expression();
    if (text == "length") return build_.apply(build_.callee(build_.member(first, head)));
    if (head.kind == Dot) return build_.member(first, in_.take_name());
    if (head.kind == PlusPlus || head.kind == MinusMinus) {
      return is_postfix ? build_.postfix(first, head) : build_.prefix(head, first);
    }
    const Op unary = op_spelled(text, Op::Plus, Op::Complement);
    const Op binary = op_spelled(text, Op::Add, Op::Xor);
    if (unary != Op::None && (binary == Op::None || !in_.more())) {
      head.value = static_cast<uint32_t>(unary);
      return build_.prefix(head, first);
    }
    const ExprId second = expression();
    if (head.kind == Question) return build_.select(first, head, second, expression());
    if (head.kind == Comma) return build_.parenthesize(build_.comma(first, head, second));
    if (text == "index") return build_.index(first, head, second);
    const bool assigns = head.kind >= Equal;
    head.value =
        static_cast<uint32_t>(assigns ? op_spelled(text.substr(0, text.size() - 1), Op::Add, Op::Xor) : binary);
    return assigns ? build_.assign(first, head, second) : build_.binary(first, head, second);
  }

  ExprId typed_operation() {
    const bool is_postfix = in_.take("post");
    const std::string_view text = in_.text();
    const TokenKind kind = in_.peek().kind;
    const bool is_head =
        kind == Dot || kind == Comma || kind >= Question || text == "call" || text == "index" || text == "length";
    if (is_postfix ? kind != PlusPlus && kind != MinusMinus : !is_head) in_.expected("an operator");
    const Token head = in_.take();
    const WrittenType type = written_type();
    const ExprId expr = operation(head, text, is_postfix);
    claims_.push_back({expr, type.element.where, TypeId{type.is_keyword ? type.element.value : 0}, type.element.name(),
                       type.length.value});
    return expr;
  }

  ExprId expression() {
    if (in_.at(WordRole::Name) || in_.at(Colon)) return build_.name(in_.take_name());
    if (!in_.at(LeftParen)) return literal();
    in_.open();
    const bool is_constant = in_.take("const");
    const ExprId expr = is_constant || in_.take("value") ? constant(is_constant)
                        : in_.take("new")                ? application(whole(written_type()))
                                                         : typed_operation();
    in_.close();
    return expr;
  }

  ExprList qualifiers() {
    ExprList list{};
    while (in_.at(WordRole::Qualifier) || in_.at(LeftParen)) {
      const bool is_layout = in_.at(LeftParen);
      if (is_layout) in_.open();
      if (is_layout && !in_.at(WordRole::Layout)) in_.expected("'layout'");
      const Token keyword = in_.take();
      const ExprList one = build_.qualifier(keyword, is_layout ? layouts() : ExprList{});
      list = list.first ? build_.join(list, one) : one;
    }
    return list;
  }

  ExprList layouts() {
    ExprList list{};
    do {
      const Token name = in_.take_name();
      list = build_.add(list, build_.layout(name, in_.at(IntLiteral) ? build_.literal(in_.take()) : ExprId{}));
    } while (in_.more());
    in_.close();
    return list;
  }

  ExprList brackets(Token length) {
    return length.kind == End ? ExprList{} : build_.add(ExprList{}, build_.brackets(length, build_.literal(length)));
  }

  StmtId variable(bool may_initialize) {
    const ExprList written = qualifiers();
    const WrittenType type = written_type();
    const StmtList declaration = build_.declaration(written, element(type));
    const Token name = in_.take_name();
    const ExprList sizes = brackets(type.length);
    const ExprId initializer = may_initialize && in_.more() ? expression() : ExprId{};
    return build_.add_declarator(declaration, build_.declarator(name, sizes, initializer)).first;
  }

  StmtId listed_variable() {
    in_.open();
    const StmtId declaration = variable(false);
    in_.close();
    return declaration;
  }

  StmtList members() {
    StmtList list{};
    do {
      list = build_.add(list, listed_variable());
    } while (in_.at(LeftParen));
    return list;
  }

  StmtId structure() {
    const Token name = in_.take_name();
    return build_.declaration({}, build_.definition(name, name.name(), members())).first;
  }

  StmtId interface_block() {
    const ExprList written = qualifiers();
    if (!written.first) in_.expected("'uniform'");
    const WrittenType type = written_type();
    const bool has_instance = type.length.kind != End || !in_.at(LeftParen);
    const Token name = has_instance ? in_.take_name() : Token{};
    const StmtId instance = has_instance ? build_.declarator(name, brackets(type.length), {}) : StmtId{};
    if (type.is_keyword && !in_.failed()) build_.unexpected(type.element, "a name");
    return build_.interface_block(written, type.element, members(), instance);
  }

  StmtId function() {
    const ExprList written = qualifiers();
    const StmtId result = build_.declaration(written, whole(written_type())).first;
    StmtList header = build_.function(result, in_.take_name());
    in_.open();
    while (in_.more()) header = build_.add_parameter(header, listed_variable());
    in_.close();
    return build_.define(header.first, block());
  }

  // Qualifiers alone, or on a name that is declared already.
  StmtId qualification() {
    const ExprList written = qualifiers();
    if (!written.first) in_.expected("a qualifier");
    return build_.declaration(written, in_.more() ? build_.name(in_.take_name()) : ExprId{}).first;
  }

  StmtId external() {
    in_.open();
    StmtId stmt{};
    if (in_.take("var")) {
      stmt = variable(true);
    } else if (in_.take("function")) {
      stmt = function();
    } else if (in_.take("struct")) {
      stmt = structure();
    } else if (in_.take("interface")) {
      stmt = interface_block();
    } else {
      if (!in_.take("qualify")) in_.expected("'var', 'function', 'struct', 'interface' or 'qualify'");
      stmt = qualification();
    }
    in_.close();
    return stmt;
  }

  StmtId block() {
    in_.open();
    const Token head = in_.peek();
    if (!in_.take("block")) in_.expected("'block'");
    const StmtId stmt = statements(head);
    in_.close();
    return stmt;
  }

  StmtId statements(Token head) {
    StmtList list{};
    while (in_.more()) list = build_.add(list, statement());
    return build_.statement(StmtKind::Block, head, {}, list.first);
  }

  // A part of a `for` that may be missing: `()` or `(expr ...)`.
  ExprId clause() {
    in_.open();
    const ExprId expr = in_.take("expr") ? expression() : ExprId{};
    in_.close();
    return expr;
  }

  StmtId for_loop(Token head) {
    in_.open();
    const StmtId initial = in_.take("var")    ? variable(true)
                           : in_.take("expr") ? build_.expression(expression())
                                              : build_.statement(StmtKind::Expression, head);
    in_.close();
    const ExprId test = clause();
    const ExprId step = clause();
    return build_.loop(StmtKind::For, head, initial, {test, {}}, step, block());
  }

  StmtId keyword_statement(StmtKind kind, Token head) {
    switch (kind) {
      case StmtKind::Block: return statements(head);
      case StmtKind::Expression: return build_.expression(expression());
      case StmtKind::Declare: return variable(true);
      case StmtKind::For: return for_loop(head);
      case StmtKind::Case:
      case StmtKind::Return: return build_.statement(kind, head, in_.more() ? expression() : ExprId{});
      case StmtKind::Break:
      case StmtKind::Continue:
      case StmtKind::Discard: return build_.statement(kind, head);
      default: break;
    }
    const ExprId test = expression();
    const StmtId body = block();
    return build_.statement(kind, head, test, body, kind == StmtKind::If && in_.more() ? block() : StmtId{});
  }

  StmtId statement() {
    in_.open();
    const Token head = in_.peek();
    uint8_t kind = 0;
    while (kind < kStatementHeads.size() && !in_.take(kStatementHeads[kind])) ++kind;
    if (kind == kStatementHeads.size()) in_.expected("a statement's name");
    const StmtId stmt = keyword_statement(in_.failed() ? StmtKind::Break : StmtKind{kind}, head);
    in_.close();
    return stmt;
  }

  Tree& tree_;
  std::vector<TypeClaim>& claims_;
  SyntaxBuilder build_;
  TreeTokens in_;
};

}  // namespace

Parsed read_tree(Preprocessor& preprocessor, Context& context, std::vector<TypeClaim>& claims) {
  return TreeReader(preprocessor, context, claims).read();
}

}  // namespace glvet
