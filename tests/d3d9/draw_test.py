"""Draws with translated bytecode on Mesa. The expected numbers are worked out from Microsoft's reference."""

from __future__ import annotations

import ctypes
import unittest
from collections.abc import Mapping, Sequence

import mesa
from mesa import gl
from product import Json, translate

Numbers = Sequence[float]
Uniforms = Mapping[str, Numbers]

PLAIN_FORMS: list[Json] = [{"target": "essl300"}, {"target": "glsl120"}]
OPTIMIZED_FORMS: list[Json] = [{"target": "glsl330", "switches": {"optimize": True}},
                               {"target": "glsl120", "switches": {"optimize": True, "minify": True}},
                               {"target": "essl", "switches": {"optimize": True, "ship": True}}]
COVER = "vs_2_0; dcl_position v0; mov oPos, v0"
COVER_WITH = COVER + "; mov oT0, c0; mov oT1, c1; mov oT2, c2; mov oT3, c3; mov oD0, c4"
SHOW = "ps_2_0; dcl t0; mov oC0, t0"
SHOW_3 = "ps_3_0; dcl_texcoord v0; mov oC0, v0"
C = [1, -2, 3, -4, 0.5, 0, 2, 8, 10, 20, 30, 40]  # c0 to c2
TEXEL = [0.25, 0.5, 0.75, 1]

# What each leaves in r0, given C, i0 = (3, 2, -1), b0 = true and b1 = false.
IN_ANY_STAGE: list[tuple[str, Numbers]] = [
    ("mov r0, c0; mad r0.xz, r0.zzxx, -c1.z, c2", [4, -2, 28, -4]),
    ("mov r1, c0; mov r0, r1; add r1, r1, r1; sub r0, r0, r1_abs", [-1, -6, -3, -12]),
    ("def c5, -3, 1, 0, 0; add r0, c0, -c5.x; mad r0, r0, c5.y, c5.x", [1, -2, 3, -4]),
    ("rcp r1, c1.y; mul r0, r1, c1.y; rsq r0.y, c0.w; log r0.z, -c1.w; pow r0.w, c0.y, c0.z", [0, 0.5, 3, 8]),
    ("mov r1.xy, c1.y; mov r1.z, c0.y; mov r1.w, c1.w; nrm r0, r1; dp3 r0.x, r1, r1", [4, 0, -1, 4]),
    ("mov r1, c0; m3x2 r0.xy, r1, c1; crs r2.xyz, r1, c2; mov r0.zw, r2.xxxz", [6.5, 60, -120, 40]),
    ("setp_gt p0, c0, c1; mov r0, c2; (!p0.yxzw) mov_sat r0, c0", [1, 20, 30, 0]),
    ("mov r0, c0; if b1; mov r0.x, c2; else; mov r1, r0; if_lt c0.y, c0.x; mov r0.y, c2; endif; endif", [1, 20, 3, -4]),
    # The two swap through a third in each iteration.
    ("mov r0, c0; mov r1, c2; rep i0; mov r2, r0; mov r0, r1; mov r1, r2; endrep", [10, 20, 30, 40]),
    ("mov r0, c1.y; rep i0; add r0.x, r0, c0; break_ge r0.x, c1.z; add r0.y, r0, c0; endrep", [2, -2, 0, 0]),
    ("defi i1, 9999, 0, 0, 0; mov r0, c1.y; rep i1; add r0, r0, c0.x; endrep", [255] * 4),
    ("mov r0, c0; callnz l1, b0; callnz l1, !b0; END; ret; label l1; call l0; call l0; ret; label l0; add r0, r0, r0; ret",
     [4, -8, 12, -16]),
]
IN_VERTEX_SHADERS: list[tuple[str, Numbers]] = [
    ("def c1, 7, 7, 7, 7; mova a0, c0; add r0, c0[a0.x], c4[a0.y]; add r0, r0, c3[a0.w]", [17, 27, 37, 47]),
    ("mov r0, c1.y; loop aL, i0; rep i0; call l0; endrep; endloop; END; ret; label l0; add r0, r0, c0[aL]; ret",
     [34.5, 54, 105, 132]),
    ("lit r0, c1.xzyz; sge r0.x, c0.x, c0.z; dst r1, c0, c2; mov r0.w, r1.y", [0, 0.5, 4, -40]),
]
# ps_1_x after COVER_WITH, whose coordinates are C's rows and whose colour is (2, 0.5, -1, 0.25).
IN_MODEL_1: list[tuple[str, Numbers]] = [
    ("ps_1_1; tex t0; mul_x2_sat r0, t0_bx2, 1 - v0", [0, 0, 1, 1]),
    ("ps_1_1; def c1, 5, -5, 0, 0; texcoord t0; add r0, t0, c1; mov r0.xyz, r0.w; +mov r0.w, r0.z", [1, 1, 1, 1]),
    ("ps_1_2; tex t0; texm3x3pad t1, t0; texm3x3pad t2, t0; texm3x3 t3, t0; cnd r0, v0.w, c0, t3", [1.625, 35, 0, 1]),
    ("ps_1_4; texcrd r0.xy, t2_dw.xyw; texcrd r1.xy, t1_dz.xyy; mov r0.z, r1.x; mov_d2 r0.w, v0.x", [0.25, 0.5, 1, 0.5]),
]


class DrawTest(unittest.TestCase):
    def build(self, vertex: str, fragment: str, uniforms: Uniforms, **options: object) -> mesa.LinkedProgram:
        reply = translate(vertex, fragment, **options)
        self.assertTrue(reply["ok"], reply)
        self.reply = reply
        program = mesa.LinkedProgram(reply["vertex"]["code"], reply["fragment"]["code"])
        self.position = reply["link"]["attributes"][0]["mappedName"]
        program.set_attribute(self.position, mesa.COVERING_TRIANGLE)
        for uniform in reply["link"]["uniforms"]:
            count = 4 if "sampler" in uniform["type"] else uniform["size"] * mesa.shape_of(uniform["type"])[2]
            numbers = [*uniforms.get(uniform["name"].removesuffix("[0]"), []), *[0] * count][:count]
            program.set_uniform(uniform["mappedName"], uniform["type"], numbers)
        return program

    def expect(self, wanted: Numbers, vertex: str, fragment: str, uniforms: Uniforms, **options: object) -> None:
        # Building is slow, so of the optimised forms each program gets one.
        for form in [*PLAIN_FORMS, OPTIMIZED_FORMS[len(vertex + fragment) % len(OPTIMIZED_FORMS)]]:
            with self.subTest(vertex=vertex, fragment=fragment, form=form), mesa.context(form["target"]):
                drawn = self.build(vertex, fragment, uniforms, **form, **options).draw(len(wanted) // 4)
                self.assertEqual([round(number, 4) for number in drawn], list(wanted))

    def test_arithmetic_and_flow(self) -> None:
        uniforms = {f"{stage}_{bank}": values for stage in ("vs", "ps")
                    for bank, values in dict[str, Numbers](c=C, i=[3, 2, -1, 0], b=[1, 0]).items()}
        for body, wanted in IN_ANY_STAGE + IN_VERTEX_SHADERS:
            code = body if "END" in body else body + "; END"
            head = "vs_3_0; dcl_position v0; dcl_position o0; dcl_texcoord o1; mov o0, v0;"
            self.expect(wanted, head + code.replace("END", "mov o1, r0"), SHOW_3, uniforms)
            if (body, wanted) in IN_ANY_STAGE:
                self.expect(wanted, COVER, "ps_3_0;" + code.replace("END", "mov oC0, r0"), uniforms)

    def test_model_1(self) -> None:
        for fragment, wanted in IN_MODEL_1:
            self.expect(wanted, COVER_WITH, fragment, {"vs_c": [*C, 0, 0, 0, 0, 2, 0.5, -1, 0.25], "ps_s0": TEXEL})

    def test_indexed_and_packed_ports(self) -> None:
        vertex = ("vs_3_0; defi i0, 2, 0, 1, 0; dcl_position v0; dcl_position o0; dcl_color o1; dcl_normal o2.xy;"
                  "dcl_fog o2.zw; mov o0, v0; loop aL, i0; mov o1[aL], c1[aL]; endloop")
        fragment = ("ps_3_0; defi i0, 3, 0, 1, 0; dcl_normal v4.xy; dcl_fog v4.zw; dcl_color v5; mov r0, c0;"
                    "loop aL, i0; add r0, r0, v4[aL]; endloop; mov oC0, r0; mov oC1, v5")
        self.expect([10.5, 20, 32, 48, 0.5, 0, 2, 8], vertex, fragment, {"vs_c": C})

    def test_an_unwritten_varying_is_zero(self) -> None:
        self.expect([1, -2, 3, -4], COVER, "ps_2_0; dcl t5; add oC0, t5, c0", {"ps_c": C})

    def test_a_kill_before_a_lookup(self) -> None:
        fragment = "ps_2_0; dcl_cube s1; mov r0, c0; texkill r0.xz; texld r0, r0, s1; mov oC0, r0"
        self.expect(TEXEL, COVER, fragment, {"ps_c": C, "ps_s1": TEXEL})
        self.expect(mesa.UNWRITTEN, COVER, fragment.replace(".xz", ""), {"ps_c": C, "ps_s1": TEXEL})

    def test_named_constants(self) -> None:
        vertex = COVER + "; .ctab $lights c4 2; .ctab c c9 1; mova a0.x, c9.x; add r0, c4[a0.x], c4; add oT0, r0, c20"
        fragment = "ps_2_0; .ctab map s2 1; dcl t0; dcl_2d s2; texld r0, t0, s2; add oC0, r0, t0"
        uniforms: Uniforms = {"vs_lights": C, "vs_c_2": [1], "vs_c": [0] * 80 + [100] * 4, "ps_map": TEXEL}
        self.expect([101.75, 98.5, 105.75, 105], vertex, fragment, uniforms, namedConstants=True)

    def test_compact_constants(self) -> None:
        vertex = COVER + "; .ctab bones c200 2; def c7, 1, 0, 0, 0; mova a0.x, c7.x; add r0, c200[a0.x], c201[a0.x]; add oT0, r0, c255"
        self.expect([10.5, 20, 32, 48], vertex, SHOW, {"vs_c": C}, compactConstants=True, limits={"MAX_VERTEX_UNIFORM_VECTORS": 3})
        self.assertFalse(translate(vertex, SHOW, limits={"MAX_VERTEX_UNIFORM_VECTORS": 3})["ok"])

    def image(self, corners: Numbers, fragment: str, uniforms: Uniforms, **options: object) -> list[list[float]]:
        """The red of a 4 by 4 image in OpenGL's order of rows, after one triangle; -1 where it drew nothing."""
        with mesa.context("essl300"):
            program = self.build(COVER + "; mov oT0, v0", fragment, uniforms, target="essl300", **options)
            program.set_attribute(self.position, corners)
            gl("BindTexture", mesa.TEXTURE_2D, texture := mesa.generate("Texture"))
            gl("TexImage2D", mesa.TEXTURE_2D, 0, mesa.RGBA32F, 4, 4, 0, mesa.RGBA, mesa.FLOAT, mesa.packed("f", [-1] * 64))
            gl("BindFramebuffer", mesa.FRAMEBUFFER, mesa.generate("Framebuffer"))
            gl("FramebufferTexture2D", mesa.FRAMEBUFFER, mesa.COLOR_ATTACHMENT0, mesa.TEXTURE_2D, texture, 0)
            gl("Viewport", 0, 0, 4, 4)
            gl("DrawArrays", mesa.TRIANGLES, 0, 3)
            pixels = (ctypes.c_float * 64)()
            gl("ReadPixels", 0, 0, 4, 4, mesa.RGBA, mesa.FLOAT, pixels)
            return [[round(pixels[16 * y + 4 * x], 3) for x in range(4)] for y in range(4)]

    def test_depth_from_zero(self) -> None:
        # Depth runs from -1 at the left edge to 1 at the right, and Direct3D clips what is below 0.
        corners = [-1, -1, -1, 1, 3, -1, 3, 1, -1, 3, -1, 1]
        self.assertEqual(self.image(corners, SHOW, {})[0], [-0.75, -0.25, 0.25, 0.75])
        self.assertEqual(self.image(corners, SHOW, {}, depthFromZero=True)[0], [-1, -1, 0.25, 0.75])

    def test_half_pixel_offset(self) -> None:
        # Direct3D 9 samples the top left pixel at the very corner of clip space, (-1, 1).
        corners = [-2, -2, 0, 1, 6, -2, 0, 1, -2, 6, 0, 1]
        size = {"vs_viewportSize": [4, 4]}
        self.assertEqual(self.image(corners, SHOW, size, halfPixelOffset=True)[3], [-1, -0.5, 0, 0.5])
        column = self.image(corners, SHOW + ".y", size, halfPixelOffset=True)
        self.assertEqual([row[0] for row in column], [-0.5, 0, 0.5, 1])

    def test_flip_y(self) -> None:
        # Either way, Direct3D's first row is at the top of clip space, and its y grows towards the bottom.
        for fragment, from_top in (("ps_3_0; dcl_texcoord v0; mov oC0, v0.y", [0.75, 0.25, -0.25, -0.75]),
                                   ("ps_3_0; dcl vPos.xy; mov oC0, vPos.y", [0, 1, 2, 3]),
                                   ("ps_3_0; dcl_texcoord v0; dsy oC0, v0.y", [-0.5] * 4)):
            for flip in (False, True):
                rows = self.image(mesa.COVERING_TRIANGLE, fragment, {"flipY": [flip], "ps_targetHeight": [4]}, flipY=True)
                self.assertEqual([row[0] for row in (rows if flip else rows[::-1])], from_top, (fragment, flip))


if __name__ == "__main__":
    unittest.main()
