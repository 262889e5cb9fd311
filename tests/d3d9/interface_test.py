"""Effects, the lists, the disassembler, and the command's handling of bytecode files."""

from __future__ import annotations

import struct
import tempfile
import unittest
from pathlib import Path

from assembler import FLOAT, INT, PIXEL_SHADER, STRING, Effect, State, assemble, preshader, tokens
from product import Json, ask, command, names_in, translate

VERTEX = "vs_2_0; dcl_position v0; m4x4 oPos, v0, c0; mov oT0, v0"
PIXELS = [f"ps_2_0; def c0, {n}, 0, 0, 0; dcl t0; add oC0, t0, c0" for n in (11, 22)]
COMPUTED = "ps_2_0; .pres Time; .ctab Map s0 1; dcl_2d s0; texld r0, c0, s0; mov oC0, r0"
LISTINGS = [
    "vs_3_0; def c1, 0.1, -2, 1e+30, 0; defi i0, 3, -1, 2, 0; defb b1, true; dcl_blendweight2 v1; dcl_position o0; "
    "dcl_volume s1; loop aL, i0; (!p0.x) mad_sat o0[aL].xz, -c2[a0.y]_abs.wzyx, v1.x, r3.xyy; break_ne r0.x, c1.w; endloop",
    "ps_1_4; texld r0, t0_dw.xyw; phase; mul_x8_sat r0.xyz, 1 - r0, -v1_bx2; +mov_d2 r0.w, c0_bias.z",
    "ps_3_0; dcl vFace; dcl_texcoord1_pp_centroid v0.xy; texldp oC1, v0, s2.wzyx; mov oDepth, vPos.y; callnz l7, !b0",
]


def sample_effect() -> bytes:
    effect = Effect()
    effect.add_parameter(effect.value(effect.type_of(FLOAT, 2, "World", 2, 3, semantic="WORLD"), struct.pack("<6f", *range(6))),
                         effect.objects_value(STRING, "note", [b'a "b"\xff\0']))
    light = effect.type_of(0, 5, "Lights", 1, elements=2) + effect.type_of(INT, 1, "cell", 2, 1)
    effect.add_parameter(effect.value(light, tokens(1, 2, 3, -4)))
    effect.add_parameter(effect.objects_value(PIXEL_SHADER, "Shaders", [assemble(text) for text in PIXELS], 2))
    effect.add_parameter(effect.objects_value(PIXEL_SHADER, "Last", [assemble(PIXELS[1])]))
    effect.add_sampler("Map", [State(165, 0, (0, preshader("Wrap")))])
    effect.add_technique("Main", {
        "Plain": [State.shader(VERTEX), State.shader(PIXELS[0]), State(8, 3)],
        "Chosen": [State.shader(VERTEX), State.element(PIXEL_SHADER, "Shaders", "Choice")],
        "Computed": [State.shader(COMPUTED), State(6, 0, (0, preshader("Blend")))],
    })
    effect.add_technique("Other", {"Plain": [State(147, 0, (1, b"Last\0"))]})
    return effect.file()


EFFECT = sample_effect()


class EffectTest(unittest.TestCase):
    def test_listing(self) -> None:
        effect = ask(effect=EFFECT)["effect"]
        world, lights, shaders, _, sampler = effect["parameters"]
        self.assertEqual([world[key] for key in ("name", "semantic", "type", "values")], ["World", "WORLD", "float2x3", [0, 1, 2, 3, 4, 5]])
        self.assertEqual(world["annotations"][0]["values"], ['a "b"\\xFF'])
        self.assertEqual([(member["type"], member["values"]) for member in lights["members"]], [("int2", [1, 2, 3, -4])])
        second = shaders["values"][1]
        self.assertEqual(EFFECT[second["offset"]:][:second["length"]], assemble(PIXELS[1]))
        self.assertEqual(sampler["states"], [[{"state": 165, "index": 0, "preshaderInputs": ["Wrap"]}]])
        plain, chosen, computed = effect["techniques"][0]["passes"]
        self.assertEqual(plain["states"][2], {"state": 8, "index": 0, "values": [3]})
        self.assertEqual(chosen["states"][1], {"state": 147, "index": 0, "stage": "fragment", "parameter": "Shaders", "preshaderInputs": ["Choice"]})
        self.assertEqual(computed["states"][0]["values"][0]["preshaderInputs"], ["Time"])

    def test_a_pass_gives_the_code_of_its_shaders(self) -> None:
        choices: list[tuple[Json, int]] = [({"pass": "Main/Plain"}, 0), ({"pass": "0/0"}, 0), ({"pass": "Other"}, 1),
                                           ({"pass": "Chosen", "fragmentIndex": 0}, 0), ({"pass": "Main/1", "fragmentIndex": 1}, 1)]
        for options, pixel in choices:
            for code in (EFFECT, tokens(0xBCF00BCF, 12, 0) + EFFECT):
                self.assertEqual(ask(fragment=code, target="essl300", **options)["fragment"]["code"],
                                 translate(PIXELS[pixel], target="essl300")["fragment"]["code"])

    def test_what_a_pass_cannot_give(self) -> None:
        choices: list[tuple[Json, str]] = [({}, "no-such-pass"), ({"pass": "Plain"}, "no-such-pass"), ({"pass": "None"}, "no-such-pass"),
                                           ({"pass": "Chosen"}, "shader-index-needed"),
                                           ({"pass": "Chosen", "fragmentIndex": 2}, "shader-index-needed")]
        for options, name in choices:
            self.assertEqual(names_in(ask(fragment=EFFECT, **options)["fragment"]), [name])
        self.assertEqual(names_in(ask(vertex=EFFECT, **{"pass": "Other"})["vertex"]), ["pass-lacks-shader"])
        self.assertEqual(names_in(ask(effect=assemble(VERTEX))["effect"]), ["not-an-effect"])

    def test_each_preshader_that_a_pass_needs_is_reported(self) -> None:
        step = ask(fragment=EFFECT, **{"pass": "Computed"})["fragment"]
        self.assertEqual(names_in(step), ["preshader-not-run"] * 3)
        for parameter in ("Time", "Wrap", "Blend"):
            self.assertIn(f"from {parameter};", step["log"])

    def test_damage(self) -> None:
        for length in range(4, len(EFFECT), 36):
            self.assertEqual(names_in(ask(effect=EFFECT[:length])["effect"]), ["bad-effect"])
        broken = EFFECT.replace(assemble(PIXELS[1]), assemble(PIXELS[1].replace("dcl t0", "dcl t1")), 1)
        self.assertEqual(names_in(ask(effect=broken)["effect"]), ["undeclared-register"])

    def test_lists_that_share_one_large_value_are_refused(self) -> None:
        effect = Effect()
        value = effect.value(effect.type_of(INT, 0, "big", 1, 1, elements=10000), bytes(40000))
        for _ in range(1000):
            effect.add_parameter(value)
        self.assertIn("overlap", ask(effect=effect.file())["effect"]["log"])


class ListsTest(unittest.TestCase):
    SHADER = "vs_2_0; .ctab $é c4 3; .ctab on b1 1; def c5, 0, 0, 0, 0; dcl_color1 v3; if b1; m3x3 oD1.xyz, v3, c4; endif; mov oPos, c9"

    def test_the_table_and_the_usages(self) -> None:
        reply = translate(self.SHADER, reflect=True)
        self.assertEqual([list(entry.values()) for entry in reply["vertex"]["constants"]], [["$\\xC3\\xA9", "float4", 4, 3], ["on", "bool", 1, 1]])
        [attribute], [varying] = reply["reflection"]["attributes"], reply["reflection"]["varyings"]
        self.assertEqual((attribute["name"], varying["name"]), ("COLOR1", "COLOR1"))
        self.assertTrue(attribute["active"] and varying["active"])
        self.assertNotEqual(attribute["mappedName"], varying["mappedName"])

    def test_the_map_of_registers(self) -> None:
        for option, wanted in (("", [("vs_c", 0, 10, 0), ("vs_b", 0, 2, 0)]),
                                ("compactConstants", [("vs_c", 4, 1, 0), ("vs_c", 6, 1, 1), ("vs_c", 9, 1, 2), ("vs_b", 1, 1, 0)]),
                                ("namedConstants", [("vs_xC3_xA9", 4, 3, 0), ("vs_c", 0, 10, 0), ("vs_on", 1, 1, 0)])):
            registers = translate(self.SHADER, PIXELS[0], **({option: True} if option else {}))["link"]["registers"]
            self.assertEqual([(run["name"], run["register"], run["count"], run["element"]) for run in registers], wanted)

    def test_sampler_types_of_model_1(self) -> None:
        reply = translate("ps_1_1; tex t0; tex t3; add r0, t0, t3", reflect=True, samplerTypes={"ps_s3": "sampler3D"})
        self.assertEqual([uniform["type"] for uniform in reply["reflection"]["uniforms"]], ["sampler2D", "sampler3D"])
        self.assertIn("error", translate(PIXELS[0], samplerTypes={"s3": "sampler3D"}))


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        for name, data in {"a.vso": assemble(VERTEX), "a.PSO": assemble(PIXELS[0]), "a.fxb": EFFECT, "code.bin": assemble(PIXELS[0])}.items():
            (self.folder / name).write_bytes(data)

    def output(self, *arguments: str, status: int = 0) -> str:
        done = command(self.folder, *arguments)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def test_the_version_token_gives_the_stage(self) -> None:
        pair = self.output("translate", "a.vso", "a.PSO", "--to", "essl300")
        self.assertEqual(self.output("translate", "code.bin", "a.vso", "--spec", "d3d9", "--to", "essl300"), pair)
        self.assertEqual(self.output("translate", "a.fxb", "--pass", "Main/Plain", "--to", "essl300"), pair)
        self.assertIn("both files", self.output("translate", "code.bin", "a.PSO", "--to", "essl300", status=2))
        self.assertIn("d3d9", self.output("check", "a.vso", "--spec", "webgl2", status=2))
        self.assertIn("3 shaders: 3 valid", self.output("check", "."))

    def test_an_effect_has_an_output_for_each_shader_of_its_pass(self) -> None:
        translation = ("translate", "a.fxb", "--to", "glsl330", "-o", "first")
        self.output(*translation, "--pass", "Main/Plain", status=2)
        self.output(*translation, "-o", "second", "--pass", "Main/Plain")
        self.assertIn("gl_Position", (self.folder / "first").read_text())
        self.output(*translation, "--pass", "Other")
        self.assertIn("22.0", (self.folder / "first").read_text())
        self.assertEqual(self.output(*translation, status=1).count("no-such-pass"), 1)

    def test_reflect(self) -> None:
        listing = self.output("reflect", "a.fxb")
        for line in ("float2x3 World : WORLD = 0, 1, 2, 3, 4, 5", "pass 1 Chosen:", "Shaders[index] (needs a preshader that reads Choice)"):
            self.assertIn(line, listing)
        self.assertIn("vs_c[0]", self.output("reflect", "a.fxb", "--pass", "Main/Plain"))

    def test_disassembly_gives_back_the_assembly(self) -> None:
        for text in LISTINGS:
            (self.folder / "any").write_bytes(assemble(text))
            statements = [*text.replace("xyy", "xy").split("; "), "end"]
            offsets = [0, *(len(assemble(";".join(statements[:at]))) - 4 for at in range(1, len(statements)))]
            lines = [line.split(None, 1) for line in self.output("disassemble", "any").splitlines()]
            self.assertEqual(lines, [[str(offset), statement] for offset, statement in zip(offsets, statements)])
        self.assertIn("// Shaders[1]\n", self.output("disassemble", "a.fxb"))

    def test_damaged_code_is_listed_as_far_as_it_goes(self) -> None:
        (self.folder / "cut.vso").write_bytes(assemble(VERTEX)[:-10])
        listing = self.output("disassemble", "cut.vso", status=1)
        self.assertIn("m4x4 oPos, v0, c0", listing)
        self.assertIn("incomplete-listing", listing)


if __name__ == "__main__":
    unittest.main()
