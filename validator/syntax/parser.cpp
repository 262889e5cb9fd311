#include "syntax/parser.h"

#include <array>
#include <cassert>
#include <cstdio>

#include "desktop/directives.h"
#include "known_names.h"
#include "syntax/syntax_builder.h"
#include "syntax/syntax_errors.h"

namespace glvet::lemon {

// Private, so that it is inlined into the loop that feeds it.
static void Glsl(void* parser, int terminal, Token token);

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wconversion"
#define Glsl_ENGINEALWAYSONSTACK
#define YYNOERRORRECOVERY
#ifndef NDEBUG
#define NDEBUG  // Otherwise lemon keeps a trace file in a global.
#endif
#include "syntax/grammar.c"  // NOLINT(bugprone-suspicious-include)
#pragma GCC diagnostic pop

Expectation expectation(void* parser) {
  const YYACTIONTYPE state = static_cast<yyParser*>(parser)->yytos->stateno;
  const auto accepts = [state](YYCODETYPE token) { return yy_find_shift_action(token, state) != YY_ERROR_ACTION; };
  if (accepts(TOKEN_LITERAL)) return accepts(TOKEN_QUALIFIER) || !accepts(TOKEN_NOT) ? "" : "an expression";
  if (accepts(TOKEN_TYPE)) return accepts(TOKEN_RBRACE) ? "a type or '}'" : "a type";
  if (accepts(TOKEN_SEMICOLON)) return accepts(TOKEN_LBRACE) ? "'{' or ';'" : "';'";
  if (accepts(TOKEN_RPAREN)) return "')'";
  if (accepts(TOKEN_RBRACKET)) return "']'";
  if (accepts(TOKEN_COLON)) return "':'";
  if (accepts(TOKEN_IDENTIFIER)) return "a name";
  if (accepts(TOKEN_LPAREN)) return "'('";
  return accepts(TOKEN_LBRACE) ? "'{'" : "";
}

// Reads from the parser's stack, which a syntax error leaves as it was.
[[gnu::cold]] static void note_open_brace(const yyParser& parser, SyntaxError& error) {
  const yyStackEntry* entry = parser.yytos;
  while (entry > parser.yystack && entry->major != TOKEN_LBRACE) --entry;
  if (entry > parser.yystack) error.open_brace = entry->minor.yy0.where;
}

}  // namespace glvet::lemon

namespace glvet {
namespace {

constexpr int kReservedWord = -1;

struct Terminal {
  uint8_t code;
  Op op;
};

constexpr auto kTerminals = [] {
  std::array<Terminal, static_cast<size_t>(TokenKind::Hash)> table{};
  const auto row = [&table](TokenKind kind, uint8_t code, Op op = Op::None) {
    table[static_cast<size_t>(kind)] = {code, op};
  };
  using enum TokenKind;
  for (const TokenKind literal : {IntLiteral, UintLiteral, FloatLiteral}) row(literal, TOKEN_LITERAL);
  row(LeftParen, TOKEN_LPAREN);
  row(RightParen, TOKEN_RPAREN);
  row(LeftBracket, TOKEN_LBRACKET);
  row(RightBracket, TOKEN_RBRACKET);
  row(LeftBrace, TOKEN_LBRACE);
  row(RightBrace, TOKEN_RBRACE);
  row(Dot, TOKEN_DOT);
  row(Comma, TOKEN_COMMA);
  row(Colon, TOKEN_COLON);
  row(Semicolon, TOKEN_SEMICOLON);
  row(Question, TOKEN_QUESTION);
  row(Plus, TOKEN_PLUS, Op::Add);
  row(Minus, TOKEN_MINUS, Op::Subtract);
  row(Star, TOKEN_PRODUCT, Op::Multiply);
  row(Slash, TOKEN_PRODUCT, Op::Divide);
  row(Percent, TOKEN_PRODUCT, Op::Remainder);
  row(ShiftLeft, TOKEN_SHIFT, Op::ShiftLeft);
  row(ShiftRight, TOKEN_SHIFT, Op::ShiftRight);
  row(Ampersand, TOKEN_AMPERSAND, Op::BitAnd);
  row(Bar, TOKEN_BAR, Op::BitOr);
  row(Caret, TOKEN_CARET, Op::BitXor);
  row(Less, TOKEN_RELATION, Op::Less);
  row(Greater, TOKEN_RELATION, Op::Greater);
  row(LessEqual, TOKEN_RELATION, Op::LessEqual);
  row(GreaterEqual, TOKEN_RELATION, Op::GreaterEqual);
  row(EqualEqual, TOKEN_EQUALITY, Op::Equal);
  row(NotEqual, TOKEN_EQUALITY, Op::NotEqual);
  row(AndAnd, TOKEN_AND_AND, Op::And);
  row(BarBar, TOKEN_BAR_BAR, Op::Or);
  row(CaretCaret, TOKEN_CARET_CARET, Op::Xor);
  row(Bang, TOKEN_NOT, Op::Not);
  row(Tilde, TOKEN_NOT, Op::Complement);
  row(PlusPlus, TOKEN_STEP);
  row(MinusMinus, TOKEN_STEP);
  row(Equal, TOKEN_EQUAL);
  row(PlusEqual, TOKEN_ASSIGN, Op::Add);
  row(MinusEqual, TOKEN_ASSIGN, Op::Subtract);
  row(StarEqual, TOKEN_ASSIGN, Op::Multiply);
  row(SlashEqual, TOKEN_ASSIGN, Op::Divide);
  row(PercentEqual, TOKEN_ASSIGN, Op::Remainder);
  row(ShiftLeftEqual, TOKEN_ASSIGN, Op::ShiftLeft);
  row(ShiftRightEqual, TOKEN_ASSIGN, Op::ShiftRight);
  row(AmpersandEqual, TOKEN_ASSIGN, Op::BitAnd);
  row(BarEqual, TOKEN_ASSIGN, Op::BitOr);
  row(CaretEqual, TOKEN_ASSIGN, Op::BitXor);
  return table;
}();

int keyword_terminal(Token& token) {
  switch (token.value) {
    case known_name("precision").index: return TOKEN_PRECISION;
    case known_name("layout").index: return TOKEN_LAYOUT;
    case known_name("struct").index: return TOKEN_STRUCT;
    case known_name("if").index: return TOKEN_IF;
    case known_name("else").index: return TOKEN_ELSE;
    case known_name("switch").index: return TOKEN_SWITCH;
    case known_name("case").index: return TOKEN_CASE;
    case known_name("default").index: return TOKEN_DEFAULT;
    case known_name("for").index: return TOKEN_FOR;
    case known_name("while").index: return TOKEN_WHILE;
    case known_name("do").index: return TOKEN_DO;
    case known_name("break").index: return TOKEN_BREAK;
    case known_name("continue").index: return TOKEN_CONTINUE;
    case known_name("discard").index: return TOKEN_DISCARD;
    case known_name("return").index: return TOKEN_RETURN;
    case known_name("true").index:
    case known_name("false").index: token.value = token.name() == known_name("true") ? 1 : 0; return TOKEN_LITERAL;
    default: return TOKEN_QUALIFIER;
  }
}

Extension extension_of_keyword(NameId name) {
  if (name == known_name("noperspective")) return Extension::NoPerspective;
  return name == known_name("sample") ? Extension::MultisampleInterpolation : Extension::None;
}

[[gnu::cold]] int extension_terminal(Token& token, const Directives& directives) {
  const WordKind kind = kHasDesktop ? desktop::extension_word_kind(token.name(), directives) : WordKind::Reserved;
  if (kind == WordKind::Type) token.value = word(token.name()).type.index;
  return kind == WordKind::Type      ? TOKEN_TYPE
         : kind == WordKind::Keyword ? keyword_terminal(token)
         : kind == WordKind::Name    ? TOKEN_IDENTIFIER
                                     : kReservedWord;
}

// Gives the grammar's number for a token, and puts what the actions need into its value.
[[gnu::always_inline]] inline int terminal(Token& token, const Directives& directives) {
  if (token.kind != TokenKind::Identifier) {
    const Terminal row = kTerminals[static_cast<size_t>(token.kind)];
    if (row.code != TOKEN_LITERAL) token.value = static_cast<uint32_t>(row.op);
    return row.code;
  }
  const Word& meaning = word(token.name());
  switch (meaning.kind(directives.version)) {
    case WordKind::Name: return TOKEN_IDENTIFIER;
    case WordKind::Type: token.value = meaning.type.index; return TOKEN_TYPE;
    case WordKind::Keyword: return keyword_terminal(token);
    case WordKind::Extension: return extension_terminal(token, directives);
    case WordKind::Reserved: break;
  }
  return directives.enabled.has(extension_of_keyword(token.name())) ? TOKEN_QUALIFIER : kReservedWord;
}

bool is_es300_word(NameId name) {
  const WordKind kind = word(name).kind(Vocabulary::Es300);
  return kind == WordKind::Keyword || kind == WordKind::Type;
}

void refuse_reserved_word(SyntaxBuilder& builder, Token token, Version version, Stage stage) {
  const NameId name = token.name();
  if (has(version, Trait::Desktop)) {
    builder.fail(Diag::ReservedWord, token.where, {name});
  } else if (is_es300_word(name)) {
    builder.fail(Diag::NeedsEs300, token.where, {name});
  } else if (word(name).kind(Vocabulary::Es100) == WordKind::Keyword) {
    const bool is_output = name == known_name("varying") && stage == Stage::Vertex;
    builder.fail(Diag::RemovedInEs300, token.where, {name, is_output ? "out" : "in"});
    builder.propose(is_output ? "out" : "in");
  } else if (has(version, Trait::InOutVariables) && extension_of_keyword(name) != Extension::None) {
    builder.fail(Diag::ExtensionNotEnabled, token.where, {name, info(extension_of_keyword(name)).directive});
  } else {
    builder.fail(Diag::ReservedWord, token.where, {name});
  }
}

// ES 1.00 reads `layout(location = 0) in ...` as a call and a stray keyword, so a syntax error there needs a reason.
void explain_es300_word(const Tree& tree, Diagnostics& diagnostics) {
  constexpr uint32_t kNodesToSearch = 12;
  for (uint32_t back = 1; back <= kNodesToSearch && back < tree.exprs.size(); ++back) {
    const Expr& expr = tree[ExprId{tree.exprs.size() - back}];
    if (expr.kind == ExprKind::Name && is_es300_word(expr.name())) {
      diagnostics.report(Diag::NoteEs300Word, expr.where, {expr.name()});
      return;
    }
  }
}

}  // namespace

WordRole classify_word(Token& token, const Directives& directives) {
  switch (terminal(token, directives)) {
    case TOKEN_IDENTIFIER: return WordRole::Name;
    case TOKEN_TYPE: return WordRole::Type;
    case TOKEN_LITERAL: return WordRole::Boolean;
    case TOKEN_QUALIFIER: return WordRole::Qualifier;
    case TOKEN_LAYOUT: return WordRole::Layout;
    default: return WordRole::Other;
  }
}

struct Parser::Engine {
  lemon::yyParser state;
};

Parser::Parser() : engine_(new Engine) {}
Parser::~Parser() = default;

Parsed Parser::parse(Preprocessor& preprocessor, Shader& shader, const SourceMap& sources, Diagnostics& diagnostics) {
  SyntaxBuilder builder(shader.tree, sources, diagnostics);
  lemon::GlslInit(&engine_->state, &builder);
  const Directives& directives = preprocessor.directives();
  if (has(directives.version, Trait::Desktop)) builder.desktop = &directives;
  Token token{};
  Location previous{};
  do {
    previous = token.where;
    token = preprocessor.next();
    // After the preprocessor's error the tokens are a guess, and their syntax errors would be the same mistake again.
    if (diagnostics.has_errors()) [[unlikely]] {
      while (preprocessor.next().kind != TokenKind::End && !diagnostics.is_full()) {
      }
      return {builder.externals(), false};
    }
    const int code = terminal(token, directives);
    if (code == kReservedWord) [[unlikely]] {
      refuse_reserved_word(builder, token, directives.version, shader.stage);
      return {builder.externals(), false};
    }
    builder.lookahead = token;
    lemon::Glsl(&engine_->state, code, token);
  } while (token.kind != TokenKind::End && !builder.failed());

  if (builder.stumble) {
    SyntaxError error{token, *builder.stumble, previous, {}};
    lemon::note_open_brace(engine_->state, error);
    report_syntax_error(error, shader.tree, sources, diagnostics);
  }
  if (builder.failed() && builder.desktop == nullptr && !has(directives.version, Trait::NeedsWebGL2))
    explain_es300_word(shader.tree, diagnostics);
  return {builder.externals(), !builder.failed()};
}

}  // namespace glvet
