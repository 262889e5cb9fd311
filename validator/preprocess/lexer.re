// The tokens of GLSL ES. re2c turns this file into lexer.cpp.
#include "name_lookup.h"
#include "preprocess/lexer.h"
#include "preprocess/numbers.h"

namespace glvet {

void Lexer::start(uint32_t begin, uint32_t end) {
  text_ = sources_.text().data();
  limit_ = text_ + end;
  cursor_ = stopped_ ? limit_ : text_ + begin;
  line_start_ = cursor_;
}

inline Lexeme Lexer::take(const char* begin, const char* end, Lexeme lexeme) {
  token_start_ = begin;
  cursor_ = end;
  return lexeme;
}

inline Lexeme Lexer::take_end() {
  return take(text_ + sources_.position_of(sources_.end()), limit_, {TokenKind::End, 0});
}

// An identifier or a number.
inline Lexeme Lexer::take_word(const char* begin, const char* end, Lexeme lexeme) {
  if (static_cast<size_t>(end - begin) > max_token_length_) [[unlikely]] {
    refuse_length(begin, end);
    return take_end();
  }
  return take(begin, end, lexeme);
}

// No rule matches a NUL and goes on, so the one at the limit is the only check for the end.
Lexeme Lexer::scan(const char* at) {
  using enum TokenKind;
  const char* marker = nullptr;

  for (;;) {
    const char* const begin = at;
    const auto token = [&](TokenKind kind) { return take(begin, at, {kind, 0}); };
    /*!re2c
      re2c:api:style = free-form;
      re2c:define:YYCTYPE = uint8_t;
      re2c:define:YYCURSOR = at;
      re2c:define:YYMARKER = marker;
      re2c:yyfill:enable = 0;

      digit = [0-9];
      exponent = 'e' [+-]? digit+;
      float = digit+ exponent | (digit* "." digit+ | digit+ ".") exponent?;

      [ \t\v\f\r]+ { continue; }
      "\n" {
        line_start_ = at;
        if (in_directive_) return token(Newline);
        while (*at == ' ' || *at == '\t') ++at;
        continue;
      }
      "//" { at = find(at, limit_, '\n'); continue; }
      "/*" { at = end_of_block_comment(begin); continue; }
      "#" { return token(line_start_ >= cursor_ ? Hash : BadCharacter); }

      [A-Za-z_] [A-Za-z_0-9]* { return take_word(begin, at, {Identifier, names_.intern_inline({begin, at}).index}); }

      [1-9] digit* 'u'?            { return take_word(begin, at, read_integer({begin, at}, 10)); }
      "0" [0-7]* 'u'?              { return take_word(begin, at, read_integer({begin, at}, 8)); }
      '0x' [0-9A-Fa-f]+ 'u'?       { return take_word(begin, at, read_integer({begin + 2, at}, 16)); }
      float 'f'?                   { return take_word(begin, at, read_float({begin, at})); }
      "."? digit [A-Za-z_0-9.]*    { return take_word(begin, at, {BadNumber, 0}); }

      "("   { return token(LeftParen); }
      ")"   { return token(RightParen); }
      "["   { return token(LeftBracket); }
      "]"   { return token(RightBracket); }
      "{"   { return token(LeftBrace); }
      "}"   { return token(RightBrace); }
      "."   { return token(Dot); }
      ","   { return token(Comma); }
      ":"   { return token(Colon); }
      ";"   { return token(Semicolon); }
      "?"   { return token(Question); }
      "+"   { return token(Plus); }
      "-"   { return token(Minus); }
      "*"   { return token(Star); }
      "/"   { return token(Slash); }
      "%"   { return token(Percent); }
      "<<"  { return token(ShiftLeft); }
      ">>"  { return token(ShiftRight); }
      "&"   { return token(Ampersand); }
      "|"   { return token(Bar); }
      "^"   { return token(Caret); }
      "<"   { return token(Less); }
      ">"   { return token(Greater); }
      "<="  { return token(LessEqual); }
      ">="  { return token(GreaterEqual); }
      "=="  { return token(EqualEqual); }
      "!="  { return token(NotEqual); }
      "&&"  { return token(AndAnd); }
      "||"  { return token(BarBar); }
      "^^"  { return token(CaretCaret); }
      "!"   { return token(Bang); }
      "~"   { return token(Tilde); }
      "++"  { return token(PlusPlus); }
      "--"  { return token(MinusMinus); }
      "="   { return token(Equal); }
      "+="  { return token(PlusEqual); }
      "-="  { return token(MinusEqual); }
      "*="  { return token(StarEqual); }
      "/="  { return token(SlashEqual); }
      "%="  { return token(PercentEqual); }
      "<<=" { return token(ShiftLeftEqual); }
      ">>=" { return token(ShiftRightEqual); }
      "&="  { return token(AmpersandEqual); }
      "|="  { return token(BarEqual); }
      "^="  { return token(CaretEqual); }

      "\x00" { return begin == limit_ ? take_end() : token(BadCharacter); }
      [\x80-\xFF] [\x80-\xBF]{0,3} { return token(BadCharacter); }
      * { return token(BadCharacter); }
    */
  }
}

}  // namespace glvet
