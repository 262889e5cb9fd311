"""Tests --minify and --ship. GLVET names the command."""

import json
import os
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


def ask(flags: str, **request: Any) -> Any:
    line = json.dumps({"spec": "webgl2", "target": "essl", **request})
    return json.loads(subprocess.check_output([os.environ["GLVET"], "batch", *flags.split()], input=line + "\n",
                                              text=True))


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
        self.assertIn("precision highp float;", shipped("fragment", more + body % "*m*(float(h>0.)*1e6)"))

    def test_names_are_reused_and_never_reserved(self) -> None:
        count = 3500
        source = "".join(f"float v{n} = v{n - 1};" for n in range(1, count))
        code = shipped("vertex", f"uniform float a; float get(float given) {{ return given; }}"
                                 f"void main() {{ float v0 = get(a); {source} gl_PointSize = v{count - 1}; }}")
        self.assertIn("float b(float c){return c;}void main(){float c=b(a),", code)
        self.assertEqual(len(set(re.findall(r"(\w+)=", code))), count + 1)

    def test_keeps_the_interface_and_leaves_out_safety(self) -> None:
        source = ("#extension GL_ANGLE_multi_draw : require\nstruct S { vec4 at[2]; }; uniform S _la;"
                  "struct Own { vec4 field; }; uniform vec4 all[4];"
                  "void main() { Own own; own.field = all[gl_DrawID]; gl_Position = own.field + _la.at[0]; }")
        self.assertEqual(shipped("vertex", source, extensions=["WEBGL_multi_draw"]),
                         "#extension GL_ANGLE_multi_draw:enable\nstruct S{vec4 at[2];};struct a{vec4 b;};uniform S _la;"
                         "uniform vec4 all[4];void main(){a b;b.b=all[gl_DrawID];gl_Position=b.b+_la.at[0];}")

    def test_optimises_where_webgl_allows(self) -> None:
        source = "uniform float u; float twice(float x) { return x * 2.0; } void main() { gl_PointSize = twice(u); }"
        self.assertEqual(ask("-O --ship", vertex=source)["vertex"]["code"],
                         "uniform float u;void main(){gl_PointSize=u*2.;}")
        # Folding the test would leave a loop that WebGL 2 refuses as endless.
        source = ES300 + "void main() { int n = 1; while (n > 0) gl_PointSize++; }"
        self.assertEqual(ask("-O --ship", vertex=source)["vertex"]["code"], shipped("vertex", source))

    def test_refuses_what_a_browser_would(self) -> None:
        reply = ask("--ship", vertex="float f() { if (false) return 1.0; } void main() { gl_PointSize = f(); }")
        self.assertEqual([item["name"] for item in reply["vertex"]["diagnostics"]], ["not-shippable"])
        self.assertNotIn("code", reply["vertex"])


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

    def test_stages_compiled_alone_agree(self) -> None:
        for stage, source in (("vertex", VERTEX), ("fragment", FRAGMENT)):
            self.assertIn("vec3 _ushade;", ask("--minify", **{stage: source})[stage]["code"])

    def test_keeps_safety(self) -> None:
        source = "uniform vec4 all[4]; uniform int n; void main() { gl_Position = all[n]; }"
        for flag, target in (("--minify", "essl"), ("--ship", "glsl330")):
            self.assertNotIn("[_un]", ask(flag, vertex=source, target=target)["vertex"]["code"])


if __name__ == "__main__":
    unittest.main()
