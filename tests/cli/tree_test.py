"""Tests `glvet tree` and `--from tree`. GLVET names the command."""

import json
import os
import subprocess
import unittest
from typing import Any

ES300 = "#version 300 es\n"

# Each has something that the tree no longer shows, or that GLSL's names and literals can't say.
ROUND_TRIPS = [
    ("vertex", "float x = 1.0; void main() { float x = x; { float x = x + 1.0; gl_PointSize = x; } }"),
    ("vertex", "void dead() { struct S { int i; }; } struct S { float f; }; uniform struct { S s; } a, b;"
               "void main() { struct S { vec2 v; }; S s = S(vec2(a.s.f, b.s.f)); gl_PointSize = s.v.x; }"),
    ("vertex", "uniform float u; float early() { return sin(u); } float sin = 1.0;"
               "void main() { gl_PointSize = early() + sin; }"),
    ("vertex", "uniform float u; varying float v; float f() { return 1.0; } float g() { if (false) return u; }"
               "void main() { if (false) { v = g(); } gl_PointSize = f() + g(); }"),
    ("fragment", "uniform lowp float u; const highp float k = 1e9; void main() { gl_FragColor = vec4(u * k); }"),
    ("fragment", "const highp float k = 1.0; uniform lowp vec4 u; void main() { gl_FragColor = u; }"),
    ("vertex", ES300 + "void main() { gl_Position = vec4(uintBitsToFloat(0x7FC01234u), 1e38 * 1e38, -0.0,"
                       "uintBitsToFloat(1u)) * float(gl_VertexID + -2147483648); }"),
    ("fragment", ES300 + "layout(location = 1) invariant out lowp vec4 a; layout(location = 0) out lowp vec4 b;"
                         "invariant b; void main() { a = b = vec4(1); }"),
    ("vertex", "uniform float u; float f() { return u; } float g() { return f(); } float h() { return u; }"
               "void main() { gl_PointSize = false ? g() : h() + u; }"),
    ("vertex", ES300 + "int[2] f() { return int[](1, 2); } void main() { bool on = true; if (false) on = false;"
                       "while (on) {} for (;;) { switch (f().length()) { case 0: break; } if (false) break; }"
                       "if ((0, true)) gl_PointSize--; }"),
    ("vertex", ES300 + "#extension GL_OVR_multiview2 : require\n#extension GL_ANGLE_clip_cull_distance : enable\n"
                       "layout(num_views = 2) in; invariant gl_Position; layout(location = 1) in vec4 at;"
                       "layout(row_major) uniform A { mat4 m; layout(column_major) mat4 n; }; uniform B { vec4 v; } b[2];"
                       "flat centroid out int id; void main() { gl_ClipDistance[1] = 0.0; gl_Position = m * n * at + b[1].v; }"),
]


def glvet(*arguments: str, stdin: str, stage: str = "vertex") -> Any:
    done = subprocess.run([os.environ["GLVET"], *arguments, "--json", "--stage", stage, "-"], input=stdin, text=True,
                          stdout=subprocess.PIPE, check=False)
    return json.loads(done.stdout)[stage]


def in_main(statements: str) -> str:
    return f"(function void main () (block {statements}))"


class Tree(unittest.TestCase):
    def test_prints_types(self) -> None:
        self.assertEqual(glvet("tree", stdin="attribute vec2 at; void main() { gl_PointSize += at.t * 2.0; }")["tree"],
                         "#version 100\n\n(var attribute highp vec2 at)\n(function void main ()\n  (block\n"
                         "    (expr (+= float gl_PointSize (* float (. float at y) 2.0)))))\n")

    def test_prints_after_a_pass(self) -> None:
        source = "void main() { float x; gl_PointSize = x; }"
        self.assertIn("(var highp float x)", glvet("tree", stdin=source)["tree"])
        self.assertIn("(var highp float x 0.0)", glvet("tree", "--after", "zero-variables", stdin=source)["tree"])

    def test_reading_gives_the_same_code(self) -> None:
        for stage, source in ROUND_TRIPS:
            with self.subTest(source):
                tree = glvet("tree", stdin=source, stage=stage)["tree"]
                read = glvet("translate", "--to", "essl", "--from", "tree", stdin=tree, stage=stage)
                direct = glvet("translate", "--to", "essl", stdin=source, stage=stage)
                self.assertEqual(read.get("code", read["log"]), direct["code"])

    def test_is_judged_like_glsl(self) -> None:
        main = in_main("")
        for text, name, token in [
            (in_main("(expr (= vec2 gl_PointSize 1.0))"), "tree-type-mismatch", "vec2"),
            (in_main("(expr (= float[1] gl_PointSize 1.0))"), "tree-type-mismatch", "float"),
            (in_main("(expr oops)"), "undeclared-identifier", "oops"),
            (in_main("(while true (block))"), "loop-kind", "while"),
            (in_main("(expr gl_DrawID)"), "extension-not-enabled", "gl_DrawID"),
            (in_main("(expr 1u)"), "literal-suffix-needs-es300", "1u"),
            (in_main("(goto)"), "expected-token", "goto"),
            (in_main("(expr (+ int 1 2 3))"), "expected-token", "3"),
            (in_main("(block" * 100_000), "nesting-too-deep", "("),
            ("(var highp float webgl_x:1)" + main, "reserved-prefix", "webgl_x"),
            ("(var highp float class)" + main, "expected-token", "class"),
            ("(var uniform highp float u) (var uniform highp float u:1)" + main, "tree-tag-not-allowed", "u"),
            ("(struct S:1 (bool b)) (struct T (S:1 s)) (var uniform T u)" + main, "tree-tag-not-allowed", "u"),
            ("(struct S (bool b) (bool b:1))" + main, "tree-tag-not-allowed", "b"),
            (main[:-1], "unexpected-end", ""),
        ]:
            with self.subTest(text[:80]):
                first = glvet("check", "--from", "tree", stdin=text)["diagnostics"][0]
                at = first["column"] - 1
                self.assertEqual((first["name"], text[at:at + first["length"]]), (name, token))


if __name__ == "__main__":
    unittest.main()
