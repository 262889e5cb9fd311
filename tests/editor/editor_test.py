"""Symbols, built-ins, fixes and recovery, as an editor uses them: editor_test.py LIBRARY"""

from __future__ import annotations

import random
import re
import sys
import unittest
from pathlib import Path

from session import Answer, Session, Symbol

ROOT = Path(__file__).resolve().parents[2]
TOP = "#version 300 es\nprecision highp float;\nout vec4 color;\n"
SCENE = TOP + """\
#define TWICE(x) ((x) * GAIN)
#define GAIN 2.0
struct Light { vec3 tint; float power; };
uniform Scene { Light sun; };
uniform Extra { vec2 shift; } extra;
const int COUNT = 2 + 1;
float shade(Light light);
float shade(float power) { return power; }
float shade(Light light) { return TWICE(light.power); }
void main() {
  float sums[COUNT], x = sin(1.0);
  for (int i = 0; i < COUNT; i++) if (i > 0) sums[i] = x; else sums[i] = shade(x);
  { vec2 x = extra.shift.yx; color.rg = x; }
#ifdef GAIN
  color.b = shade(sun) + gl_FragCoord.x + x;
#endif
}
"""


def check_against_compile(session: Session, source: bytes, stage: str, *settings: tuple[str, str]) -> None:
    """What must hold of any text."""
    compiled, answer = (session.ask(question, source, stage, *settings) for question in ("compile", "analyze"))
    assert answer.status == compiled.status and bool(answer.errors) == (answer.status != 0), source
    assert answer.status != 0 or answer.diagnostics == compiled.diagnostics, source
    symbols = answer.symbols
    for offset, length, symbol in answer.mentions:
        assert re.sub(rb"\\(\r\n?|\n)", b"", source[offset:offset + length]) == symbols[symbol].name.encode(), source
    assert all(source[selection[0]] == ord(".") for selection in answer.table["selections"]), source


class EditorTest(unittest.TestCase):
    session: Session

    def analyze(self, source: str, *settings: tuple[str, str]) -> Answer:
        self.source = source.encode()
        self.answer = self.session.ask("analyze", self.source, "fragment", *settings)
        return self.answer

    def offset(self, marked: str) -> int:
        """Of the `|` in a piece of the source."""
        return self.source.index(marked.replace("|", "").encode()) + marked.index("|")

    def meaning(self, marked: str) -> Symbol:
        (index,) = (symbol for offset, _, symbol in self.answer.mentions if offset == self.offset(marked))
        return self.answer.symbols[index]

    def visible(self, marked: str) -> set[str]:
        return {symbol.name for symbol in self.answer.symbols
                if symbol.offset >= 0 and 0 <= self.offset(marked) - symbol.scope_offset <= symbol.scope_length}

    def selected_type(self, marked: str) -> str:
        return str(next(row[1] for row in self.answer.table["selections"] if row[0] == self.offset(marked)))

    def test_hover_and_definition(self) -> None:
        for source in (SCENE, SCENE.replace("\n", " // \u00e9\U0001f600\r\n")):
            self.assertEqual(self.analyze(source).errors, [])
            for use, detail, definition in [
                ("sums[|COUNT]", "const mediump int COUNT = 3", "int |COUNT"),
                ("|shade(x)", "float shade(float power)", "|shade(float"),
                ("|shade(sun)", "float shade(Light light)", "|shade(Light light) {"),
                ("|shade(Light light);", "float shade(Light light)", "|shade(Light light) {"),
                ("light.|power", "highp float power", "float |power; }"),
                ("(|sun)", "Light sun", "|sun; }"),
                ("extra.|shift", "highp vec2 shift", "vec2 |shift"),
                ("{ |Light sun", "struct Light { vec3 tint; float power; }", "struct |Light"),
                ("rg = |x", "highp vec2 x", "vec2 |x"),
                ("+ |x;", "highp float x", ", |x ="),
                ("return |TWICE", "#define TWICE(x) ((x) * GAIN)", "define |TWICE"),
                ("* |GAIN", "#define GAIN 2.0", "define |GAIN"),
                ("ifdef |GAIN", "#define GAIN 2.0", "define |GAIN"),
            ]:
                symbol = self.meaning(use)
                self.assertEqual((symbol.detail, symbol.offset), (detail, self.offset(definition)), use)
            for use, detail in [("|sin", "float sin(float)"), ("|yx", "vec2 yx"), ("|gl_F", "in highp vec4 gl_FragCoord")]:
                self.assertEqual((self.meaning(use).detail, self.meaning(use).offset), (detail, -1))

    def test_renaming_each_symbol_keeps_the_shader_valid(self) -> None:
        answer = self.analyze(SCENE)
        for index, symbol in enumerate(answer.symbols):
            if symbol.offset < 0 or symbol.name == "main":
                continue
            text = self.source
            for offset, length, _ in reversed([mention for mention in answer.mentions if mention[2] == index]):
                text = text[:offset] + b"renamed" + text[offset + length:]
            self.assertEqual(self.session.ask("compile", text).errors, [], symbol)

    def test_scopes(self) -> None:
        self.analyze(SCENE)
        outer = {"color", "TWICE", "GAIN", "Light", "sun", "extra", "COUNT", "shade"}
        self.assertEqual(self.visible("|return power"), outer | {"power"})
        self.assertEqual(self.visible("else |sums"), outer | {"main", "sums", "x", "i"})
        self.assertEqual(self.visible("|color.b"), outer | {"main", "sums", "x"})

    def test_a_macro_with_two_definitions(self) -> None:
        self.analyze(TOP + "#define N 1\nint a = N;\n#undef N\nint N = 2;\n#define N 3\n#define F(N) N\nint c = N;")
        self.assertEqual([self.meaning(use).detail for use in ("a = |N", "int |N", "c = |N")],
                         ["#define N 1", "mediump int N", "#define N 3"])
        self.assertNotIn(self.offset("F(N) |N"), [offset for offset, _, _ in self.answer.mentions])

    def test_half_typed_selections(self) -> None:
        for typed in ("sun.", "float y = sun.", "color = vec4(sun., 1.0);", "if (sun.) { x = 1.0; } else x = 2.0;",
                      "for (int k = 0; k < sun.; k++) {}", "x = max(x, sun.", "sun.;"):
            self.analyze(SCENE.replace("#ifdef", f"  {typed}\n  Light last = sun;\n#ifdef"))
            self.assertEqual(len(self.answer.errors), 1, (typed, self.answer.log))
            self.assertEqual(self.selected_type("sun|."), "Light", typed)
            self.assertLessEqual({"last", "sums"}, self.visible("|color.b"), typed)

    def test_each_mistake_is_reported_once(self) -> None:
        lines = TOP.splitlines() + [
            "attribute vec3 old; //!", "uniform float a //!", "struct S { float f //!", "};",
            "float f(float p, ) { //!", "  return p + old.x;", "}",
            "void open() {", "  if (a > 0.0) {", "    color = vec4(a);", "}",
            "void main() { //!", "  float w[2] = {1.0, 2.0}; //!", "  float q = (a + ; //!", "  int n = 1.5; //!",
            "  for (int i = 0; i < 3 i++) { color.x += float(i); } //!", "  color = vec4(w[0] q, S(a).f); //!",
            "  color.y = missing; //!", "}", "} //!", "void last() { open(); //!"]
        self.analyze("\n".join(lines))
        self.assertEqual([error.line for error in self.answer.errors],
                         [number for number, line in enumerate(lines, 1) if line.endswith("//!")], self.answer.log)

    def test_fixes_make_the_shader_valid(self) -> None:
        body = TOP + "uniform vec3 c; uniform int n; uniform mat4 m;\n#define ONE(x) x\nvoid main() {\n%s\n}\n"
        for wrong, right in [
            ("color = vec4(1.0) // red\ncolor.a = 1.0;", "color = vec4(1.0); // red"),
            ("color.a = ONE(1.0)", "ONE(1.0);"),
            ("color.a = (float)n;", "= float(n);"),
            ("color.a = ( float ) (n + 1);", "= float(n + 1);"),
            ("color.a = (float) -n;", "= float(-n);"),
            ("float3 v;", "vec3 v;"),
            ("color.a = frac(c.x);", "fract(c.x)"),
            ("color = c;", "= vec4(c, 1.0);"),
            ("color = c.xy * sin(c[0]);", "= vec4(c.xy * sin(c[0]), 0.0, 1.0);"),
            ("color = m * c;", "m * vec4(c, 1.0);"),
            ("color = vec4(c);", "vec4(c, 1.0);"),
            ("color.a = c.x * 2;", "* 2.0;"),
            ("color.a = n;", "float(n);"),
            ("colour.a = 1.0;", "color.a"),
        ]:
            fixes = [item for item in self.analyze(body % wrong).diagnostics if item.replacement]
            self.assertEqual(len(fixes), 1, wrong)
            fix = fixes[0]
            text = self.source[:fix.offset] + fix.replacement.encode() + self.source[fix.offset + fix.length:]
            self.assertIn(right.encode(), text)
            self.assertEqual(self.session.ask("compile", text).errors, [], wrong)

    def test_lines_are_added_below_the_directives(self) -> None:
        top = "#ifdef GL_ES\r\n#extension GL_EXT_frag_depth : enable\r\n#endif\r\n"
        self.analyze(top + "void main() { float d = dFdx(1.0); }", ("spec", "webgl1"), ("extensions", "EXT_frag_depth"),
                     ("extensions", "OES_standard_derivatives"))
        self.assertEqual([(item.offset, item.length, item.replacement) for item in self.answer.diagnostics if item.replacement],
                         [(len(top), 0, "precision mediump float;\r\n"),
                          (len(top), 0, "#extension GL_OES_standard_derivatives : enable\r\n")])

    def test_builtins_follow_version_stage_and_extensions(self) -> None:
        def offered(source: str, stage: str, *settings: tuple[str, str]) -> set[str]:
            symbols = self.session.ask("list_builtins", source.encode(), stage, *settings).symbols
            return {text for symbol in symbols for text in (symbol.name, symbol.detail)}

        words = {"texture2D", "texture", "dFdx", "gl_Position", "gl_FragColor", "uint", "attribute", "switch", "goto"}
        webgl1 = (("spec", "webgl1"), ("extensions", "OES_standard_derivatives"))
        self.assertEqual(offered("", "vertex", *webgl1) & words, {"texture2D", "gl_Position", "attribute"})
        self.assertEqual(offered("", "fragment", *webgl1) & words, {"texture2D", "gl_FragColor"})
        self.assertIn("dFdx", offered("#extension GL_OES_standard_derivatives : enable\n", "fragment", *webgl1))
        self.assertEqual(offered(TOP, "fragment") & words, {"texture", "dFdx", "uint", "switch"})
        self.assertIn("vec2 modf(vec2, out vec2)", offered(TOP, "vertex"))

    def test_portability_warnings_stay_out_of_the_log(self) -> None:
        source = TOP + "void main() { float x; color = vec4(x); }"
        self.assertEqual(self.analyze(source).diagnostics, [])
        self.analyze(source, ("warnings", "portability"))
        self.assertEqual(([item.name for item in self.answer.diagnostics], self.answer.log), (["unset-read", "declared-here"], ""))

    def test_recovery_changes_no_verdict(self) -> None:
        chance = random.Random(1)
        seeds = [SCENE.encode(), *(path.read_bytes() for path in sorted(ROOT.glob("fuzz/seeds/[at]*/*.glsl")))]
        for source in seeds:
            pieces = re.findall(rb"\w+|\s+|.", source)
            for _ in range(60):
                mutant = pieces[:chance.choice([len(pieces), chance.randrange(len(pieces)) + 1])]
                for _ in range(chance.randrange(4)):
                    at = chance.randrange(len(mutant) + 1)
                    mutant[at:at + chance.randrange(3)] = chance.choices(pieces, k=chance.randrange(3))
                check_against_compile(self.session, b"".join(mutant), "fragment")

    def test_work_is_bounded(self) -> None:
        self.assertEqual(self.analyze(TOP + "float x = ;\n" * 5000).errors[-1].name, "too-many-errors")
        long_name = "n" * 1000
        self.analyze(f"{TOP}#define D {{ int {long_name}; }}\nvoid main() {{ {'D ' * 10000} }}")
        self.assertEqual((self.answer.status, self.answer.table["complete"]), (0, False))


if __name__ == "__main__":
    EditorTest.session = Session(sys.argv.pop(1))
    unittest.main()
