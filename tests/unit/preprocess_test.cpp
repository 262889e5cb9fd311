#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "catch.h"
#include "known_names.h"
#include "preprocess/numbers.h"
#include "preprocess/preprocessor.h"
#include "preprocess/text.h"

namespace glvet {
namespace {

std::string repeat(std::string_view text, size_t count) {
  std::string result;
  for (size_t done = 0; done < count; ++done) result += text;
  return result;
}

// A0 is `leaf`, and each further macro is the one before it twice.
std::string doubling_macros(const std::string& leaf, int count) {
  std::string source = "#define A0 " + leaf + "\n";
  for (int index = 1; index <= count; ++index) {
    source += "#define A" + std::to_string(index) + repeat(" A" + std::to_string(index - 1), 2) + "\n";
  }
  return source + "A" + std::to_string(count);
}

std::string nested_calls(size_t depth) { return "#define F(x) x\n" + repeat("F(", depth) + "1" + repeat(")", depth); }

// Serves many rows, as one compiler serves many shaders.
struct Fixture {
  Fixture() {
    environment.spec = Spec::WebGL2;
    environment.extensions = {Extension::MultiDraw, Extension::Multiview, Extension::FragDepth};
  }

  void start(std::string_view source) {
    tree.reset();
    diagnostics.reset(Stage::Fragment);
    preprocessor.start(source, Stage::Fragment, environment);
  }

  std::string text(std::string_view source) {
    start(source);
    std::string result = preprocessed_text(preprocessor);
    found = diagnostics.take();
    return result;
  }

  // The text, with each run of white space as one space.
  std::string tokens(std::string_view source) {
    std::string result;
    for (const char c : text(source)) {
      if (c != ' ' && c != '\n') {
        result += c;
      } else if (!result.empty() && result.back() != ' ') {
        result += ' ';
      }
    }
    if (!result.empty()) result.pop_back();
    return result;
  }

  void run(std::string_view source) {
    start(source);
    for (Token token = preprocessor.next(); token.kind != TokenKind::End;) token = preprocessor.next();
    CHECK(preprocessor.next().kind == TokenKind::End);
    found = diagnostics.take();
  }

  std::string names() const {
    std::string result;
    for (const Diagnostic& item : found) result.append(result.empty() ? "" : " ").append(diagnostic_name(item.kind));
    return result;
  }

  Environment environment;
  Tree tree{kKnownNames};
  SourceMap sources;
  Diagnostics diagnostics{tree, sources};
  Preprocessor preprocessor{tree.names, sources, diagnostics};
  std::vector<Diagnostic> found;
};

struct Row {
  std::string source;
  std::string expected;
};

void check_diagnostics(Fixture& fixture, const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    INFO(row.source.substr(0, 200));
    fixture.run(row.source);
    CHECK(fixture.names() == row.expected);
  }
}

}  // namespace

TEST_CASE_METHOD(Fixture, "valid text gives the right tokens") {
  const std::vector<Row> rows = {
      {"", ""},
      {"a/**/b // c \\\n d\re /*/ \xC3\xA9 */ f\\\r\ng", "a b e fg"},
      {"#define A A B\n#define B A\nA", "A A"},
      {"#define F(x) x F\nF(1)(2)", "1 F (2)"},
      {"#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)", "2 * 9 *G"},
      {"#define F(x) [x]\n#define G F\nG\n(G((1,2))) F ;", "[ [ (1,2) ] ] F ;"},
      {"#define F(x) x\n#define A F(A\nA)", "A"},
      {"#define F(a,b,) b a\n#define N() 0\n#define P (x) x\nF(,1) N() P", "1 0 (x) x"},
      {"#define F(x) x\nF(\n#if F(1)\na\n#else\nb\n#endif\n)", "a"},
      {"#define P +\n#define E\nP+ -E-", "+ + - -"},
      {"#define A 1 + x\n#define A 1/**/+  x\n#undef A\n#undef B\nA", "A"},
      {"#define BAD $ 09\n#\n#pragma\n#pragma STDGL", ""},
      {"__LINE__\n#line 10 3\n__LINE__ __FILE__ \\\n __LINE__\n#line 2*10\n__LINE__ __FILE__", "1 10 3 11 20 3"},
      {"#define F(x) x __LINE__\nF(__LINE__\n)", "2 3"},
      {"__VERSION__ GL_ES GL_ANGLE_multi_draw GL_OVR_multiview2 GL_EXT_frag_depth",
       "100 1 1 GL_OVR_multiview2 GL_EXT_frag_depth"},
      {"/**/ # version 300 es\n__VERSION__ GL_OVR_multiview2 1u 1.f", "#version 300 es 300 1 1u 1.f"},
      {"\n\n#version 100", "#version 100"},
      {"#if 0\n$ /*\n#endif */ a #endif\n// \\\n#endif\n#bad /*\n#else */\n /**/ #else\nb\n#endif", "b"},
      {"#if 0\n#if (\n#else x\n#else\n#endif\n#elif 1\na\n#elif (\nb\n#else\nc\n#endif", "a"},
      {"#ifndef A\na\n#endif\n#ifdef A\nb\n#endif", "a"},
      {nested_calls(kMaxMacroCallDepth), "1"},
  };
  for (const Row& row : rows) {
    INFO(row.source.substr(0, 200));
    CHECK(tokens(row.source) == row.expected);
    CHECK(names().empty());
  }
}

TEST_CASE_METHOD(Fixture, "conditions are evaluated as browsers do") {
  const std::vector<std::string> truths = {
      "1 + 2 * 3 == 7 && 7 - 2 - 1 == 4 && (1 | 2 ^ 7 & 5) == 7 && 1 << 1 + 1 == 4",
      "!0 && ~0 == -1 && - -1 == +1 && 1 < 2 && 2 > 1 && 1 <= 1 && 1 >= 1 && 1 != 2",
      "010 == 8 && 0xfF == 255 && 1u && 4294967295 == -1",
      "2147483647 + 1 < 0 && -1 >> 1 == 2147483647 && -7 / 2 == -3 && -7 % 2 == -1",
      "0x80000000 / -1 == 2147483647 && 0x80000000 % -1 == 0",
      "1 || UNDEFINED / 0",
      "!(0 && 1 << 32)",
      "defined F && defined(GL_ES) && !defined G && F(defined F)",
      repeat("(", 9996) + "1" + repeat(")", 9996),
  };
  for (const std::string& truth : truths) {
    INFO(truth.substr(0, 200));
    CHECK(tokens("#define F(x) x\n#if " + truth + "\nyes\n#endif") == "yes");
  }
}

TEST_CASE_METHOD(Fixture, "each mistake is reported once") {
  const std::string es300 = "#version 300 es\n";
  const std::vector<Row> rows = {
      {"a $ b", "invalid-character"},
      {"\xE4\xB8\xAD\xE6\x96\x87", "invalid-character"},
      {"\xEF\xBB\xBFvoid", "byte-order-mark"},
      {std::string("// \0", 4), "nul-character"},
      {"#define J(a,b) a##b\nJ(x,y)", "stray-hash in-macro-expansion"},
      {"a /*\n*/ #define B", "stray-hash"},
      {"a\\\n\\\nb", "backslash-after-continuation"},
      {"//\\\n\\b", "backslash-after-continuation"},
      {"a /*/", "unterminated-comment"},
      {"#if 0\n/*\n#endif", "unterminated-comment"},
      {repeat("a", 1024), ""},
      {repeat("a", 1025), "token-too-long"},
      {"#if 0\n" + repeat("a+", 2000) + repeat("1", 1025) + "\n#endif", "token-too-long"},
      {"#define A " + repeat("9x", 1000) + "\nA A", "token-too-long"},
      {"08 1x 1e 1.2.3 0x 1f", repeat("invalid-number ", 5) + "invalid-number"},
      {"4294967295 4294967296", "integer-clamped"},
      {es300 + "0x100000000 4294967296u", "integer-too-large integer-too-large"},
      {"1e39 1e-99999999999999999999", "float-too-large"},
      {"1u 1.0f", "literal-suffix-needs-es300 literal-suffix-needs-es300"},
      {"#include <a>", "unknown-directive"},
      {"#ifdef A B\n#else C\n#endif D", repeat("extra-directive-tokens ", 2) + "extra-directive-tokens"},
      {"#line 1 2 3", "extra-directive-tokens"},
      {"#error", "error-directive"},
      {"#line 2147483648", "line-number-too-large"},
      {"#line 2147483647\n\n\n#line 1", "line-number-too-large"},
      {"#define 1\n#undef", "expected-macro-name expected-macro-name"},
      {"#if defined\n#endif", "expected-macro-name"},
      {"#define GL_X\n#define defined", "reserved-macro-name reserved-macro-name"},
      {"#define a__b", "macro-name-underscores"},
      {"#define GL_ES 1\n#undef __LINE__", "predefined-macro-changed predefined-macro-changed"},
      {"#define A a+b\n#define A a +b", "macro-redefined macro-defined-here"},
      {"#define A(x) 1\n#define A(y) 1", "macro-redefined macro-defined-here"},
      {"#define F(a b)", "malformed-macro-parameters"},
      {"#define F(a,a)", "duplicate-macro-parameter"},
      {"#define F(a)\nF(\n#undef F\n)", "macro-undefined-in-call"},
      {"#define F(a)\nF((1)", "unterminated-macro-call"},
      {"#define F(a)\nF(1,2)", "macro-argument-count macro-defined-here"},
      {"#if 1\n#if 0\n", "unterminated-conditional"},
      {"#else\n#endif", "unmatched-conditional unmatched-conditional"},
      {"#if 0\n#else\n#elif 1\n#endif", "branch-after-else else-is-here"},
      {"#if 1.0\n#elif\n#endif", "expected-directive-operand expected-directive-operand"},
      {"#if (1\n#elif defined(A\n#endif", "expected-directive-paren expected-directive-paren"},
      {"#if 0 || A\n#endif", "undefined-in-directive"},
      {"#define D defined(A)\n#if D\n#endif", "misplaced-defined in-macro-expansion"},
      {"#if 1 % 0\n#endif", "directive-division-by-zero"},
      {"#if 1 << 32\n#endif", "directive-shift-range"},
      {"a\n#version 100", "version-not-first"},
      {"\n" + es300 + "1u", "version-not-on-first-line"},
      {"#version 330 core\n1u", "unsupported-version desktop-spec"},
      {"#version 300", "unsupported-version"},
      {"#extension a enable\n#extension a : on", "malformed-extension malformed-extension"},
      {"a\n#extension GL_ANGLE_multi_draw : enable", "extension-after-code code-starts-here"},
      {"#extension all : enable", "all-extensions-enabled"},
      {"#extension GL_EXT_frag_depth : require", "required-extension-unavailable"},
      {"#extension GL_OVR_multiview2 : enable", "extension-ignored"},
      {es300 + "#extension GL_OVR_multiview : require", ""},
      {"#pragma once\n#pragma a b", "unknown-pragma unknown-pragma"},
      {"#pragma optimize(on)\n#pragma debug(yes)", "invalid-pragma-value"},
      {es300 + "#pragma STDGL invariant(all)", "invariant-all-in-fragment"},
  };
  check_diagnostics(*this, rows);

  environment.spec = Spec::WebGL1;
  check_diagnostics(*this, {{es300, "version-needs-webgl2"},
                            {repeat("a", 257), "token-too-long"},
                            {"a\n#extension GL_EXT_frag_depth : enable", "late-extension code-starts-here"},
                            {"a\n#extension all : disable", "extension-after-code code-starts-here"}});
  environment.language_rules_only = true;
  check_diagnostics(*this, {{repeat("a", 2000), ""}});
}

TEST_CASE_METHOD(Fixture, "each limit ends the input with its own error") {
  const std::vector<Row> rows = {
      {std::string(kMaxSourceBytes + 1, ' '), "source-too-large"},
      {std::string(kMaxTokens, ';'), ""},
      {std::string(kMaxTokens + 1, ';'), "too-many-tokens"},
      {doubling_macros("", 40), "too-much-macro-work"},
      {nested_calls(kMaxMacroCallDepth + 1), "macro-calls-too-deep"},
      {"#define F(x) x x\n" + repeat("F(", 30) + "1" + repeat(")", 30), "macro-call-too-large"},
      {"#if " + repeat("(", 100000), "directive-too-deep"},
  };
  for (const Row& row : rows) {
    run(row.source);
    std::erase_if(found, [](const Diagnostic& item) { return item.kind == Diag::InMacroExpansion; });
    CHECK(names() == row.expected);
  }
  text(doubling_macros(repeat("a", 1000), 20));
  CHECK(diagnostic_name(found.at(0).kind) == "preprocessed-text-too-large");
}

TEST_CASE_METHOD(Fixture, "the host's macros are checked like the shader's") {
  environment.macros = {{"A", "1 + B"}, {"F(x)", "x x"}, {"E", ""}, {"P", "(1)"}};
  CHECK(tokens("#version 100\nF(A) E P") == "#version 100 1 + B 1 + B (1)");
  for (const MacroDefinition& bad : std::vector<MacroDefinition>{{"", "A"}, {"A B", ""}, {"A", "1\n#error"}}) {
    environment.macros = {bad};
    run("");
    CHECK(names() == "invalid-host-macro");
  }
  environment.macros = {{"A", "/*"}};
  run("a */");
  CHECK(names() == "unterminated-comment");
}

TEST_CASE_METHOD(Fixture, "an extension's behavior holds from its directive on") {
  environment.spec = Spec::WebGL1;
  run("#extension all : warn\n#extension GL_EXT_frag_depth : disable\n#pragma STDGL invariant(all)\n");
  const Directives& directives = preprocessor.directives();
  CHECK(directives.behavior_at(Extension::FragDepth, 0) == ExtensionBehavior::Unrequested);
  CHECK(directives.behavior_at(Extension::FragDepth, 21) == ExtensionBehavior::Warn);
  CHECK(directives.behavior_at(Extension::FragDepth, 60) == ExtensionBehavior::Disable);
  CHECK(directives.enabled == ExtensionSet{Extension::MultiDraw});
  CHECK(directives.ever_enabled == ExtensionSet{Extension::MultiDraw, Extension::FragDepth});
  CHECK(directives.invariant_all);
  run("");
  CHECK((directives.ever_enabled.empty() && !directives.invariant_all));
}

TEST_CASE_METHOD(Fixture, "the text keeps code and settings on their lines") {
  CHECK(text("#version 300 es\n#define N 4\n#pragma debug(on) // \xC3\xA9\n\n  float a[N];\n#extension all : warn") ==
        "#version 300 es\n\n#pragma debug(on)\n\n  float a[ 4 ];\n#extension all : warn\n");
}

TEST_CASE_METHOD(Fixture, "positions are those of the host's text") {
  const std::string source = "a\r\nb\rc\\\r\n  1\\\nx;\n#line 40 2\n\t$";
  run(source);
  REQUIRE(found.size() == 2);
  const SourceRange number = found[0].range;
  CHECK(source.substr(number.offset, number.length) == "1\\\nx");
  CHECK(std::array{number.line, number.column, number.end_line, number.end_column} == std::array{4U, 3U, 5U, 2U});
  const SourceRange plain = token_range(source, found[1].range.offset);
  CHECK(std::array{plain.line, plain.column, plain.length} == std::array{7U, 2U, 1U});
  CHECK(std::array{found[1].range.line, found[1].range.column} == std::array{7U, 2U});
  CHECK(info_log(found).ends_with("ERROR: 2:40: '$' : the character '$' is allowed only in a comment\n"));
}

TEST_CASE_METHOD(Fixture, "a mistake in a macro is reported at its use, with a note for each macro") {
  run("#define IN \x01\n#define OUT IN\n\nOUT");
  CHECK(info_log(found) ==
        "ERROR: 0:4: 'OUT' : the character '\\x01' is allowed only in a comment\n"
        "NOTE: 0:1: '\\x01' : expanded from the macro 'IN'\n"
        "NOTE: 0:2: 'IN' : expanded from the macro 'OUT'\n");
}

TEST_CASE_METHOD(Fixture, "the source map spells each token as the lexer cut it") {
  constexpr std::string_view kAlphabet = "0019..eExfu_a++--<<>>==!&|^*%(";
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string source;
    while (source.size() < 12) source += kAlphabet[random() % kAlphabet.size()];
    start(source);
    std::string spelled;
    for (Token token = preprocessor.next(); token.kind != TokenKind::End; token = preprocessor.next()) {
      spelled += sources.spelling(token.where);
    }
    REQUIRE(spelled == source);
  }
}

TEST_CASE_METHOD(Fixture, "the log is sorted, free of duplicates and bounded") {
  start("a b");
  for (const uint32_t position : {2, 0, 2}) {
    diagnostics.report(Diag::ExtensionAfterCode, SourceMap::at(position));
    diagnostics.report(position == 0 ? Diag::ElseIsHere : Diag::CodeStartsHere, SourceMap::at(2 - position));
  }
  found = diagnostics.take();
  CHECK(names() == "extension-after-code else-is-here extension-after-code code-starts-here");

  run(repeat("1e99 ", 5000) + "$");
  CHECK(names().ends_with("float-too-large invalid-character too-many-warnings"));

  run(repeat("#error " + std::string(900, '\x80') + "\n", 2000));
  CHECK(names().ends_with("error-directive too-many-errors"));
  CHECK(info_log(found).size() < 100'000);
}

TEST_CASE("floats are rounded correctly, even beside a tie") {
  std::vector<std::string> texts = {"0.0",          "0e999",        "1.",    ".5",    "16777217.0", "16777219.0",
                                    "3.4028235e38", "3.4028236e38", "1e-45", "7e-46", "1e-400",     "1e400"};
  texts.push_back("16777217." + repeat("0", 200) + "1");
  texts.push_back("0." + repeat("0", 200) + "15e201");
  std::mt19937 random(1);
  for (int round = 0; round < 20000; ++round) {
    const auto bits = static_cast<uint32_t>(random() % 0x7F7FFFFF);
    const double tie = (double{std::bit_cast<float>(bits)} + std::bit_cast<float>(bits + 1)) / 2;
    std::array<char, 200> buffer{};
    const int length = std::snprintf(buffer.data(), buffer.size(), "%.*e", round % 4 == 0 ? 140 : round % 24, tie);
    texts.emplace_back(buffer.data(), length);
  }
  for (const std::string& text : texts) {
    if (read_float(text).value != std::bit_cast<uint32_t>(std::strtof(text.c_str(), nullptr))) FAIL(text);
  }
  CHECK(read_float("0.1f").value == std::bit_cast<uint32_t>(0.1F));
}

}  // namespace glvet
