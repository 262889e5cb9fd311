#!/usr/bin/env python3
"""What docs/hlsl.md promises a host but no drawing shows: reflection, limits, sizes and what FXC would refuse."""

from __future__ import annotations

import re
import sys
import unittest
from collections.abc import Callable
from pathlib import Path

from cases import OWN_PROGRAMS, STAGES, Translator
from program_file import ES300, Json, read_program

HEAD = f"{ES300}precision highp float;\n"
BLANK = HEAD + "void main() {}"
TAPPING = HEAD + """uniform int n; uniform sampler2D map; in vec2 v; out vec4 c;
struct S { ivec2 n; vec2 p; };
int count = 1;
int twice(int k) { return 2 * k; }
int early() { if (v.x > 0.0) return 1; return 2; }
void set(out int to, int from) { to = from; }
void more() { count = 9; }
vec4 tap() { return texture(map, v); }"""


def translate(**request: object) -> Json:
    return TRANSLATOR.translate({"spec": "webgl2", **request})


def diagnostics(step: Json) -> list[str]:
    return [diagnostic["name"] for diagnostic in step["diagnostics"]]


def placed(elements: list[Json]) -> dict[str, tuple[int, int, bool]]:
    return {e["name"]: (e["semanticIndex"], e["component"], e["flat"]) for e in elements if e["semantic"] == "TEXCOORD"}


class Reflection(unittest.TestCase):
    def test_a_link_passes_on_what_is_read_or_captured(self) -> None:
        reply = translate(
            vertex=HEAD + "out vec3 unread, shown; out vec2 kept; flat out int id;"
                          "void main() { gl_PointSize = 4.0; gl_Position = vec4(0); }",
            fragment=HEAD + "flat in int id; in vec3 shown; out vec4 c;"
                            "void main() { c = vec4(shown, id) * gl_PointCoord.x; }",
            transformFeedback={"varyings": ["kept", "gl_Position"], "mode": "interleaved"})
        read = {"shown": (0, 0, False), "gl_PointCoord": (1, 0, False), "id": (2, 0, True)}
        self.assertEqual(placed(reply["fragment"]["hlsl"]["inputs"]), read)
        self.assertEqual(placed(reply["vertex"]["hlsl"]["outputs"]),
                         read | {"gl_Position": (3, 0, False), "kept": (1, 2, False), "gl_PointSize": (0, 3, False)})

    def test_the_host_is_told_each_constant(self) -> None:
        reply = translate(
            extensions=["OVR_multiview2", "WEBGL_multi_draw", "WEBGL_clip_cull_distance"],
            vertex=ES300 + "".join(f"#extension GL_{name} : require\n" for name in
                                   ("OVR_multiview2", "ANGLE_multi_draw", "ANGLE_clip_cull_distance")) +
            "layout(num_views = 2) in; uniform highp isampler2D map;"
            "void main() { gl_ClipDistance[0] = gl_DepthRange.far;"
            "gl_Position = vec4(gl_VertexID, gl_DrawID, gl_ViewID_OVR, texture(map, vec2(0))); }")
        self.assertEqual({constant["name"] for constant in reply["vertex"]["hlsl"]["constants"]},
                         {"gl_DepthRange.near", "gl_DepthRange.far", "gl_DepthRange.diff", "gl_FirstVertex",
                          "gl_DrawID", "gl_ViewID_OVR", "gl_ClipDistanceMask", "map"})

    def test_uniforms_overflow_into_another_buffer(self) -> None:
        reply = translate(vertex=HEAD + "uniform float a[4096]; uniform vec3 b[4096];"
                                        "void main() { gl_Position = vec4(a[1], b[2]); }")
        self.assertEqual([(u["name"], u["register"], u["offset"]) for u in reply["vertex"]["hlsl"]["uniforms"]],
                         [("a[0]", 0, 0), ("b[0]", 1, 0)])

    def test_other_targets_have_no_lists(self) -> None:
        self.assertNotIn("hlsl", TRANSLATOR.translate({"spec": "webgl2", "vertex": BLANK}, "essl")["vertex"])


class Limits(unittest.TestCase):
    def test_what_has_no_room_is_refused(self) -> None:
        for declaration, use in [("uniform vec4 u[4097];", "u[0]"),
                                 ("struct S { vec4 v[9999]; }; struct T { S s[9]; }; uniform T u[999];",
                                  "u[0].s[0].v[0]"),
                                 ("uniform sampler2D u[129];", "texture(u[0], vec2(0))"),
                                 ("uniform B { vec4 v; } u[65];", "u[0].v")]:
            reply = translate(vertex=f"{HEAD}{declaration} void main() {{ gl_Position = {use}; }}")
            self.assertEqual(diagnostics(reply["vertex"]), ["hlsl-limit"], declaration)

    def test_a_link_can_run_out_of_registers(self) -> None:
        reply = translate(vertex=HEAD + "out vec4 v[31]; void main() { gl_PointSize = 1.0; }",
                          fragment=HEAD + "in vec4 v[31]; out vec4 c; void main() { c = v[0]; }",
                          limits={"MAX_VARYING_VECTORS": 32, "MAX_VERTEX_OUTPUT_COMPONENTS": 128})
        self.assertEqual(diagnostics(reply["link"]), ["hlsl-varyings"])

    def test_code_grows_in_step_with_the_source(self) -> None:
        bodies: list[Callable[[int], str]] = [
            lambda n: "switch (k) {" + "".join(f"case {at}: x += 1.0;" for at in range(n)) + "}",
            lambda n: "for (;" + "f(x) && " * n + "true; f(x)) continue;",
            lambda n: "v[" * n + "k" + "]++" * n + ";",
            lambda n: "x = " + "mat3(mat2(" * (n // 2) + "x" + "))[0].x" * (n // 2) + ";",
            lambda n: f"float a[{n * 200}], b[{n * 200}]; x = float(a == b);"]
        for body in bodies:
            small, large = (len(translate(vertex=f"{HEAD}uniform int k; bool f(inout float x) {{ return x++ > 0.0; }}"
                                                 f"void main() {{ float x; ivec4 v; {body(n)} }}")["vertex"]["code"])
                            for n in (20, 40))
            self.assertLess(large, 2.2 * small, body(2))


class ShaderModel5(unittest.TestCase):
    def test_switches_neither_fall_through_nor_continue(self) -> None:
        switches = 0
        for path in OWN_PROGRAMS:
            reply = TRANSLATOR.translate(read_program(path).request)
            code = "".join(reply[stage]["code"] for stage in STAGES)
            for _, body in re.findall(r"(?ms)^( +)switch \(\w+\) \{$(.*?)^\1\}", code):
                switches += 1
                self.assertNotRegex(body, r"(?<!break;)\n +\}\n +(case |default:)", path.name)
                self.assertTrue("for (" in body or "continue;" not in body, path.name)
        self.assertGreater(switches, 2)

    def test_only_divergent_loops_lose_their_gradients(self) -> None:
        for loop, diverges in [("for (int i = 0; i < n; ++i)", False),
                               ("if (v.x > 0.0) for (int i = 0; i < twice(n); ++i) if (i == n) break; else", False),
                               ("for (int i = 0; i < n; ++i) if (v.x > 0.0) discard; else", False),
                               ("for (int i = 0; i < n; ++i) if (v.x > 0.0) continue; else", False),
                               ("int m = twice(int(v.x)) / n; for (int i = 0; i < twice(n) / n; ++i)", False),
                               ("int i = int(v.x); for (i = 0; i < n; ++i)", False),
                               ("S s = S(ivec2(n, v.x), v); s.p.x += 1.0; for (int i = 0; i < s.n.x; ++i)", False),
                               ("int m = int(v.x); set(m, n); for (int i = 0; i < m; ++i)", False),
                               ("for (int i = 0; i < n; ++i) for (int j = 0; j < i; ++j)", False),
                               ("for (int i = 0; i < 4; ++i) if (c.x > 0.0) break; else", False),
                               ("S s = S(ivec2(n, v.x), v); for (int i = 0; i < s.n.y; ++i)", True),
                               ("for (int i = 0; i < twice(int(v.x)); ++i)", True),
                               ("int m = n; if (v.x > 0.0) m = 1; for (int i = 0; i < m; ++i)", True),
                               ("if (v.x > 0.0) set(count, 9); for (int i = 0; i < count; ++i)", True),
                               ("if (v.x > 0.0) more(); for (int i = 0; i < count; ++i)", True),
                               ("for (int i = 0; i < early(); ++i)", True),
                               ("int a[2]; a[int(v.x)] = 3; for (int i = 0; i < a[0]; ++i)", True),
                               ("int m = 0; while (float(m) < v.x) m++; for (int i = 0; i < m; ++i)", True),
                               ("int m = 0; switch (int(v.x)) { case 1: m = 2; } for (int i = 0; i < m; ++i)", True),
                               ("for (int i = 0; i < n; ++i) if (v.x > 0.0) continue; else if (++i > 0)", True),
                               ("for (int i = 0; i < n; ++i) if (v.x > 0.0) continue; else if (i == 2) break; else", True),
                               ("int m = n; for (int i = 0; i < m; ++i, m = count, count = int(v.x))", True),
                               ("for (int i = 0; i < n; ++i) if (c.x > 0.0) break; else", True),
                               ("for (int i = 0; i < 100; ++i) if (c.x > 0.0) break; else", True),
                               ("for (int i = 0; i < n; ++i, c += tap()) for (;;) if (v.x > 0.0) return; else", True)]:
            step = translate(fragment=f"{TAPPING} void main() {{ {loop} c += tap(); }}")["fragment"]
            self.assertEqual(diagnostics(step), ["hlsl-divergent-gradient"] * diverges, loop)
            self.assertEqual("SampleLevel" in step["code"], diverges, loop)
            self.assertEqual("[unroll]" in step["code"], "i < 4" in loop, loop)

    def test_each_call_of_a_function_gets_what_it_needs(self) -> None:
        code = translate(fragment=f"{TAPPING} void blur(int taps) {{ for (int i = 0; i < taps; ++i) c += tap(); }}"
                                  "void main() { blur(n); blur(int(v.x)); blur(3); }")["fragment"]["code"]
        self.assertEqual((code.count(".Sample("), code.count(".SampleLevel(")), (1, 1))
        first, second, third = re.findall(r"(?m)^  (_f\d*blur)\(", code)
        self.assertTrue(first == third != second)

    def test_code_past_the_model_gets_a_warning(self) -> None:
        for body, is_past in [("float a[4096]; c.x = a[n];", False),
                              ("float a[4097]; c.x = a[n];", True),
                              ("mat4 a[600], b[600]; c = a[n][0] + b[n][0];", True),
                              ("if (v.x > 0.0)" * 63 + "c.x = float(early());", False),
                              ("if (v.x > 0.0)" * 64 + "c.x = float(early());", True),
                              ("".join(f"if (n == {at}) c.x = 1.0; else " for at in range(65)) + ";", True)]:
            step = translate(fragment=f"{TAPPING} void main() {{ {body} }}")["fragment"]
            self.assertEqual(diagnostics(step), ["hlsl-model-limit"] * is_past, body[:40])


if __name__ == "__main__":
    TRANSLATOR = Translator(Path(sys.argv.pop(1)))
    unittest.main()
