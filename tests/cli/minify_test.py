"""Tests --minify and --ship. GLVET names the command."""

import itertools
import json
import os
import random
import re
import subprocess
import unittest
from typing import Any

ES300 = "#version 300 es\n"
VERTEX = """
struct Light { vec3 color; float range; };
uniform Light lights[2];
attribute vec4 position;
varying vec3 shade;
void main() { shade = lights[1].color; gl_Position = position; }"""
FRAGMENT = """precision mediump float;
varying vec3 shade;
void main() { gl_FragColor = vec4(shade, 1.0); }"""


DERIVATIVES = """#ifdef GL_OES_standard_derivatives
#extension GL_OES_standard_derivatives : enable
#endif
precision mediump float; varying vec2 uv;
void main() {
#ifdef GL_OES_standard_derivatives
  gl_FragColor = vec4(fwidth(uv.x));
#else
  gl_FragColor = vec4(0.01);
#endif
}"""
HIGHP = """#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
"""


def ask_all(flags: str, requests: list[dict[str, Any]]) -> list[Any]:
    lines = "".join(json.dumps({"spec": "webgl2", "target": "essl", **request}) + "\n" for request in requests)
    replies = subprocess.check_output([os.environ["GLVET"], "batch", *flags.split()], input=lines, text=True)
    return [json.loads(line) for line in replies.splitlines()]


def ask(flags: str, **request: Any) -> Any:
    return ask_all(flags, [request])[0]


def shipped(stage: str, source: str, **request: Any) -> str:
    reply = ask("--ship", **{stage: source}, **request)[stage]
    return str(reply.get("code", reply["log"]))


class Ship(unittest.TestCase):
    def test_statements(self) -> None:
        head = "uniform bool p,q;uniform float u;out float v;void main(){"
        for source, expected in [
            ("v = u * 0.5 + u * 1000.0 + u * 0.00001 + u * 12.25;", "v=u*.5+u*1e3+u*1e-5+u*12.25;"),
            ("v = vec4(u, -2.0, -0.0, 101.0)[1] + max(u, 1.0);", "v=vec4(u,-2,-0.,101.)[1]+max(u,1.);"),
            ("v = u - -1.0; v = u + +u; v = u - -u + v++ + u;", "v=u- -1.;v=u+ +u;v=u- -u+v++ +u;"),
            ("float one = u; float two = one; v = two * two;", "float b=u,a=b;v=a*a;"),
            ("if (p) { v = u; } else { v++; }", "if(p)v=u;else v++;"),
            ("if (p) { if (q) { v = u; } } else { v++; }", "if(p){if(q)v=u;}else v++;"),
            ("if (p) { while (q) { if (q) break; } } else { v++; }", "if(p){while(q)if(q)break;}else v++;"),
            ("if (p) { float kept = v++; } if (q) {}", "if(p){float a=v++;}if(q);"),
            ("if (p) { if (q) v++; else if (p) v--; } else v = u;", "if(p){if(q)v++;else if(p)v--;}else v=u;"),
            ("if (p) { if (q) v++; else {} } else v--;", "if(p){if(q)v++;}else v--;"),
            ("{ float one = v++; } { float one = v++; v = one; }", "float b=v++,a=v++;v=a;"),
            ("switch (int(u)) { case 1: { int one; } default: if ((1, false)) v++; }",
             "switch(int(u)){case 1:{int a;}default:break;}"),
            ("do { { v++; } } while (p);", "do v++;while(p);"),
            ("switch (int(u)) { case 1: { v++; } default: {} }", "switch(int(u)){case 1:v++;default:break;}"),
        ]:
            with self.subTest(source):
                whole = f"{ES300}uniform bool p, q; uniform float u; out float v; void main() {{ {source} }}"
                self.assertEqual(shipped("vertex", whole).partition("void main(){")[2], expected + "}")
        whole = f"{ES300}uniform bool p, q; uniform float u; out float v; void main() {{ if (p && q) v = u; }}"
        self.assertEqual(shipped("vertex", whole), f"{ES300}{head}if(p&&q)v=u;}}")

    def test_default_precisions(self) -> None:
        source = "uniform highp float h; uniform mediump vec2 s; uniform mediump vec3 t; uniform mediump vec4 w;"
        body = "void main(){gl_FragColor=vec4(h,s,t.x)*w%s;}"
        self.assertEqual(shipped("fragment", source + body % "" + "mediump vec4 unused;").partition("void")[0],
                         "uniform highp float h;uniform mediump vec2 s;uniform mediump vec3 t;uniform mediump vec4 w;")
        more = source + "uniform mediump mat4 m;"
        self.assertEqual(shipped("fragment", more + body % "*m").partition("void")[0],
                         "precision mediump float;uniform highp float h;uniform vec2 s;uniform vec3 t;uniform vec4 w;"
                         "uniform mat4 m;")
        # This product takes its precision from the source's default, which therefore stays.
        for default in ("precision highp float;", "precision lowp float;"):
            self.assertIn(default, shipped("fragment", default + more + body % "*m*(float(h>0.)*1e6)"))

    def test_a_constant_keeps_its_precision_in_an_initialiser(self) -> None:
        source = ("const highp float k = 300.0; uniform mediump float m; highp float g = (m + 300.0) * k;"
                  "void main() { gl_PointSize = g; }")
        self.assertIn("const float a=3e2;float b=(m+3e2)*a;", shipped("vertex", source))

    def test_a_long_constant_is_spelled_once(self) -> None:
        source = ("const mat2 m = mat2(0.123, 0.456, 0.789, 0.101); attribute vec2 p;"
                  "void main() { gl_Position.xy = m * (m * (m * (m * p))); }")
        for flag in ("--ship", "--minify"):
            self.assertEqual(ask(flag, vertex=source)["vertex"]["code"].count(".456"), 1)

    def test_an_anonymous_struct_stays_anonymous(self) -> None:
        vertex = ES300 + "out struct { highp float a; } s, t; void main() { s.a = 1.0; t = s; }"
        fragment = ES300 + "in struct { mediump float a; } s; out lowp vec4 c; void main() { c = vec4(s.a); }"
        code = shipped("vertex", vertex)
        self.assertIn("out struct{float a;}s,t;", code)
        for partner in (fragment, shipped("fragment", fragment)):
            self.assertTrue(ask("", vertex=code, fragment=partner)["ok"])

    def test_attributes_keep_their_locations(self) -> None:
        def locations(vertex: str, fragment: str) -> dict[str, int]:
            listed = ask("", vertex=vertex, fragment=fragment)["link"]["attributes"]
            return {item["name"]: item["location"] for item in listed}

        body = "vec4 p; @ mat2 idle; @ vec2 dead; @ vec4 q; void main() { vec2 t; t = dead; gl_Position = p + q; }"
        for head, keyword, last in (("", "attribute", 2), (ES300, "in", 4)):
            vertex, fragment = f"{head}@ {body}".replace("@", keyword), head + "void main() {}"
            for flags in ("--ship", "-O --ship"):
                self.assertEqual(locations(ask(flags, vertex=vertex)["vertex"]["code"], fragment)["q"], last)

    def test_names_are_reused_and_never_reserved(self) -> None:
        count = 3500
        source = "".join(f"float v{n} = v{n - 1};" for n in range(1, count))
        code = shipped("vertex", f"uniform float a; float get(float given) {{ return given; }}"
                                 f"void main() {{ float v0 = get(a); {source} gl_PointSize = v{count - 1}; }}")
        self.assertIn("float b(float a){return a;}void main(){float c=b(a),", code[:100])
        self.assertEqual(len(set(re.findall(r"(\w+)=", code))), count + 1)

    def test_keeps_the_interface_and_leaves_out_safety(self) -> None:
        source = ("#extension GL_ANGLE_multi_draw : require\nstruct S { vec4 at[2]; }; uniform S _la;"
                  "struct Own { vec4 field; }; uniform vec4 all[4];"
                  "void main() { Own own; own.field = all[gl_DrawID]; gl_Position = own.field + _la.at[0]; }")
        self.assertEqual(shipped("vertex", source, extensions=["WEBGL_multi_draw"]),
                         "#extension GL_ANGLE_multi_draw:require\nstruct S{vec4 at[2];};struct a{vec4 b;};"
                         "uniform vec4 all[4];uniform S _la;"
                         "void main(){a b;b.b=all[gl_DrawID];gl_Position=b.b+_la.at[0];}")

    def test_optimises_where_webgl_allows(self) -> None:
        source = "uniform float u; float twice(float x) { return x * 2.0; } void main() { gl_PointSize = twice(u); }"
        self.assertEqual(ask("-O --ship", vertex=source)["vertex"]["code"],
                         "uniform float u;void main(){gl_PointSize=u*2.;}")
        # Optimising would leave the attribute inactive, and so move the next.
        source = "attribute float p, q; void main() { float t; t = p; gl_PointSize = q * 1.0; }"
        self.assertEqual(ask("-O --ship", vertex=source)["vertex"]["code"], shipped("vertex", source))

    def test_exits_in_dropped_branches_are_restored(self) -> None:
        for source, expected in [
            ("float f() { if (false) return 1.0; } void main() { gl_PointSize = f(); }", "(){float a;return a;}"),
            ("void main() { while (true) { gl_PointSize++; if (false) break; } }", "while(true){if(false)break;gl_"),
            ("void main() { for (; (1, true);) switch (gl_VertexID) { case 0: break; } }", "{if(false)break;switch"),
            ("void main() { while (true) if (gl_PointSize++ > 2.0) return; }", "while(true)if(gl_"),
        ]:
            self.assertIn(expected, shipped("vertex", ES300 + source))

    def test_refuses_what_a_browser_would(self) -> None:
        reply = ask("--ship", vertex="float f(float x) { return sin(x); } uniform float sin;"
                                     "void main() { gl_PointSize = f(sin); }")
        self.assertEqual([item["name"] for item in reply["vertex"]["diagnostics"]], ["not-shippable"])
        self.assertNotIn("code", reply["vertex"])


class DeviceQuestions(unittest.TestCase):
    def test_an_extension_s_macro_is_kept(self) -> None:
        code = shipped("fragment", DERIVATIVES, spec="webgl1")
        self.assertEqual(code, "#ifdef GL_OES_standard_derivatives\n#extension GL_OES_standard_derivatives:enable\n"
                         "#endif\nprecision mediump float;varying vec2 uv;void main(){\n"
                         "#ifdef GL_OES_standard_derivatives\ngl_FragColor=vec4(fwidth(uv.x));\n"
                         "#else\ngl_FragColor=vec4(.01);\n#endif\n}")
        from_file = subprocess.check_output([os.environ["GLVET"], "translate", "--ship", "--stage", "fragment", "-"],
                                            input=DERIVATIVES, text=True)
        self.assertEqual(from_file.strip(), code)

    def test_options_answer(self) -> None:
        for name, kept in (("OES_standard_derivatives", "fwidth"), ("EXT_frag_depth", ".01"), ("none", ".01")):
            code = shipped("fragment", DERIVATIVES, spec="webgl1", extensions=[name])
            self.assertNotIn("#if", code)
            self.assertIn(kept, code)
        source = HIGHP + "void main() { gl_FragColor = vec4(gl_MaxVertexAttribs, gl_MaxTextureImageUnits, 0, 1); }"
        self.assertIn("vec4(16,32,0,1)", shipped("fragment", source, preset="desktop"))
        self.assertIn("vec4(9,gl_MaxTextureImageUnits,0,1)",
                      shipped("fragment", source, limits={"MAX_VERTEX_ATTRIBS": 9}))
        source = HIGHP + "varying vec4 v; void main() { gl_FragColor = v; }"
        self.assertNotIn("#if", shipped("fragment", source, preset="desktop"))
        self.assertIn("#if", shipped("fragment", source, preset="minimum"))

    def test_a_default_precision_is_the_only_difference(self) -> None:
        source = HIGHP + """uniform vec3 tint; uniform mediump float gain; struct S { float f; mediump float g; };
            mediump float twice(float x) { S s = S(x, x); return s.f + s.g; }
            void main() { mediump vec3 low = tint * twice(gain); gl_FragColor = vec4(low, 1.0); }"""
        code = shipped("fragment", source)
        self.assertTrue(code.startswith(HIGHP + "struct"), code)
        self.assertEqual(code.count("#"), 3)
        self.assertIn("uniform mediump float gain;uniform vec3 tint;", code)

    def test_qualifiers_that_a_macro_picks(self) -> None:
        source = """#ifdef GL_FRAGMENT_PRECISION_HIGH\n#define P highp\n#else\n#define P mediump\n#endif
            uniform P vec2 size; uniform lowp vec4 nothighp; varying P vec3 at;
            P float half_of(P float x) { return x * 0.5; }
            void main() { P float x = half_of(at.x / size.x); gl_FragColor = nothighp * x; }"""
        code = shipped("fragment", source)
        self.assertTrue(code.startswith("#ifndef GL_FRAGMENT_PRECISION_HIGH\n#define highp mediump\n#endif\n"), code)
        self.assertEqual((code.count("#"), code.count("highp "), code.count("mediump")), (3, 6, 1))

    def test_too_many_large_variants_are_refused(self) -> None:
        macros = ["GL_EXT_frag_depth", "GL_EXT_shader_texture_lod", "GL_EXT_draw_buffers", "GL_ANGLE_multi_draw",
                  "GL_OES_standard_derivatives", "GL_EXT_blend_func_extended", "GL_FRAGMENT_PRECISION_HIGH"]
        tests = "".join(f"#ifdef {name}\nv--;\n#endif\n" for name in macros)
        source = f"varying float v; void main() {{\n{tests}%s}}"
        self.assertEqual(shipped("vertex", source % "", spec="webgl1").count("v--"), len(macros))
        self.assertIn("answer with --preset desktop", shipped("vertex", source % ("v++;" * 30_000), spec="webgl1"))

    def test_directives_stay(self) -> None:
        main = "void main() {}"
        for behavior in ("enable", "require"):
            source = f"#extension GL_EXT_draw_buffers : {behavior}\n{main}"
            self.assertEqual(shipped("fragment", source, spec="webgl1", extensions=["any"]),
                             f"#extension GL_EXT_draw_buffers:{behavior}\nvoid main(){{}}")
        self.assertIn("#extension GL_EXT_frag_depth:enable\n",
                      shipped("fragment", "#extension GL_EXT_frag_depth : enable\n" + main, spec="webgl1"))
        source = f"{ES300}#if !defined(GL_OVR_multiview2)\n#error needs views\n#endif\n{main}"
        self.assertEqual(shipped("vertex", source, extensions=["any"]),
                         f"{ES300}#ifndef GL_OVR_multiview2\n#error\n#endif\nvoid main(){{}}")

    def test_limits_are_kept(self) -> None:
        for source, expected in [
            ("const int n = gl_MaxVertexUniformVectors / 4 - 7; uniform mat4 m[n];"
             "void main() { for (int i = 0; i < n; i++) gl_Position += m[i][0]; }",
             "uniform mat4 m[gl_MaxVertexUniformVectors/4-7];const int a=gl_MaxVertexUniformVectors/4-7;"
             "void main(){for(int b=0;b<a;b++)gl_Position+=m[b][0];}"),
            ("void main() { if (gl_MaxVertexTextureImageUnits > 2 * 2) gl_PointSize = 1.0; else gl_PointSize = 2.0; }",
             "void main(){if(gl_MaxVertexTextureImageUnits>4)gl_PointSize=1.;else gl_PointSize=2.;}"),
            ("in vec4 p; void main() { gl_PointSize = gl_MaxDrawBuffers > 4 ? 1.0 : p.zy[gl_MaxDrawBuffers % 2]; }",
             "in vec4 p;void main(){gl_PointSize=gl_MaxDrawBuffers>4?1.:p.zy[gl_MaxDrawBuffers%2];}"),
            ("void main() { const int n = gl_MaxDrawBuffers + 1; struct S { int f[n]; } s; int g[n] = s.f;"
             "gl_PointSize = float(g.length() * 2); }",
             "struct a{int b[gl_MaxDrawBuffers+1];};void main(){const int c=gl_MaxDrawBuffers+1;a b;"
             "int d[gl_MaxDrawBuffers+1]=b.b;gl_PointSize=float((gl_MaxDrawBuffers+1)*2);}"),
        ]:
            for flags in ("--ship", "-O --ship"):
                with self.subTest(source, flags=flags):
                    self.assertEqual(ask(flags, vertex=ES300 + source)["vertex"]["code"], ES300 + expected)

    def test_a_refusal_names_the_option(self) -> None:
        source = ES300 + "void main() { int a[gl_MaxDrawBuffers]; int b[8] = a; }"
        reply = ask("--ship", vertex=source)["vertex"]
        self.assertEqual([item["name"] for item in reply["diagnostics"]], ["question-not-kept"])
        self.assertIn("--limit MAX_DRAW_BUFFERS=N", reply["log"])
        self.assertIn("int a[8]", shipped("vertex", source, limits={"MAX_DRAW_BUFFERS": 8}))

    def test_each_device_gets_its_own_branches(self) -> None:
        """Random nests of #if around numbered statements. The test knows which numbers each device must run."""
        macros = ["GL_EXT_frag_depth", "GL_EXT_shader_texture_lod", "GL_FRAGMENT_PRECISION_HIGH"]
        devices = [set(chosen) for size in range(4) for chosen in itertools.combinations(macros, size)]
        chance, numbers = random.Random(1), itertools.count(1000)

        def lines(depth: int, takers: list[set[str]], runs: list[list[str]]) -> str:
            text = ""
            for _ in range(chance.randrange(4)):
                if depth < 3 and chance.random() < 0.5:
                    one, other = chance.sample(macros, 2)
                    holds = [device for device in takers if one in device or other not in device]
                    text += f"#if defined({one}) || !defined({other})\n{lines(depth + 1, holds, runs)}#else\n"
                    text += lines(depth + 1, [device for device in takers if device not in holds], runs) + "#endif\n"
                    continue
                number = str(next(numbers) * 10 + 1)
                statement = chance.choice(["v += @.0;\n", "if (v > 0.0) v -= @.0;\n", "float t@ = v * @.0;\n"])
                text += statement.replace("@", number)
                for device in takers:
                    runs[devices.index(device)].append(number)
            return text

        for _ in range(25):
            runs: list[list[str]] = [[] for _ in devices]
            source = f"varying float v; void main() {{\n{lines(0, devices, runs)}}}"
            code = shipped("vertex", source, spec="webgl1")
            requests = [{"vertex": code.replace("GL_", "HAS_"), "defines": {"HAS_" + name[3:]: "1" for name in device}}
                        for device in devices]
            for reply, expected in zip(ask_all("", requests), runs, strict=True):
                self.assertEqual(re.findall(r"(\d{5,})\.0", reply["vertex"]["code"]), expected, source)


class Minify(unittest.TestCase):
    def test_a_link_shortens_the_interface(self) -> None:
        reply = ask("--minify", vertex=VERTEX, fragment=FRAGMENT)
        self.assertNotRegex(reply["vertex"]["code"] + reply["fragment"]["code"], r"\b_")
        position = reply["link"]["attributes"][0]["mappedName"]
        self.assertRegex(reply["vertex"]["code"], rf"attribute vec4 {position};")
        color = next(item["mappedName"] for item in reply["link"]["uniforms"] if item["name"] == "lights[1].color")
        self.assertRegex(color, r"^\w\[1\]\.\w$")
        shade = re.findall(rf"(\w)={re.escape(color)};", reply["vertex"]["code"])[0]
        self.assertIn(f"gl_FragColor=vec4({shade},1);", reply["fragment"]["code"])

    def test_a_link_names_blocks_and_outputs(self) -> None:
        block = ES300 + "precision highp float; struct S { vec4 f; }; uniform B { S s; vec4 m; };"
        reply = ask("--minify", vertex=block + "void main() { vec4 own = m; gl_Position = own * s.f; }",
                    fragment=block + "out vec4 color; void main() { color = m; }")
        listed, output = reply["link"]["uniformBlocks"][0], reply["link"]["outputs"][0]
        self.assertIn(f"{output['mappedName']}={listed['members'][1]['mappedName']};", reply["fragment"]["code"])
        self.assertIn(f"*{listed['members'][0]['mappedName']};", reply["vertex"]["code"])
        for stage in ("vertex", "fragment"):
            self.assertIn(f"uniform {listed['mappedName']}{{", reply[stage]["code"])

    def test_stages_compiled_alone_agree(self) -> None:
        for stage, source in (("vertex", VERTEX), ("fragment", FRAGMENT)):
            self.assertIn("vec3 _ushade;", ask("--minify", **{stage: source})[stage]["code"])

    def test_keeps_safety(self) -> None:
        source = "uniform vec4 all[4]; uniform int n; void main() { gl_Position = all[n]; }"
        for flag, target in (("--minify", "essl"), ("--ship", "glsl330")):
            self.assertNotIn("[_un]", ask(flag, vertex=source, target=target)["vertex"]["code"])


if __name__ == "__main__":
    unittest.main()
