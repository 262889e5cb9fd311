"""Malformed bytecode gets the right diagnostic, at the right instruction."""

from __future__ import annotations

import unittest

from assembler import assemble, comment, constant_table, instruction, tokens
from product import ask, names_in, stage_of, translate

# The diagnostic, and a shader in which `>` marks the instruction that it must name.
BROKEN = [
    ("opcode-not-in-profile", "ps_2_0; >dsx r0, c0"),
    ("opcode-not-in-profile", "vs_1_1; >abs r0, c0"),
    ("no-such-register", "ps_3_0; >mov r0, c224"),
    ("no-such-register", "vs_2_0; >m4x4 r0, r1, c253"),
    ("wrong-register", "vs_3_0; >mov c0, r0"),
    ("wrong-register", "ps_1_4; >mov r0, t0"),
    ("wrong-register", "vs_2_0; >mov a0.x, c0"),
    ("wrong-register", "ps_2_0; dcl t0; >mov t0, c0"),
    ("bad-modifier", "ps_2_0; >mov r0, c0_abs"),
    ("bad-modifier", "vs_2_0; >mov_sat r0, c0"),
    ("bad-modifier", "ps_1_3; >mov_d4 r0, c0"),
    ("bad-modifier", "ps_2_0; mov r0.xyz, c0; >+mov r0.w, c0"),
    ("bad-modifier", "vs_2_0; >(p0) mov r0, c0"),
    ("bad-addressing", "ps_3_0; loop aL, i0; >mov r0, c0[aL]; endloop"),
    ("bad-addressing", "vs_3_0; dcl_position o0; >mov o0[a0.x], c0"),
    ("bad-register-declaration", "vs_3_0; dcl_color o0.xy; >dcl_fog o0.y"),
    ("bad-register-declaration", "ps_3_0; dcl_color v0; >dcl_color v1"),
    ("bad-register-declaration", "ps_2_0; dcl_2d s0; >dcl_cube s0"),
    ("undeclared-register", "ps_2_0; >texld r0, r1, s0"),
    ("undeclared-register", "vs_1_1; dcl_position v0; >m3x2 r0.xy, c0, v0"),
    ("unwritten-register", "ps_1_1; >mov r0, t1"),
    ("bad-sequence", "ps_1_1; >+mov r0, c0"),
    ("bad-sequence", "ps_1_4; phase; >phase; mov r0, c0"),
    ("bad-sequence", "ps_1_4; mov r0, c0; >texdepth r0"),
    ("bad-sequence", "ps_1_1; tex t1; >texbem t0, t1; mov r0, t0"),
    ("bad-sequence", "ps_1_1; tex t0; texm3x2pad t1, t0; >texm3x2tex t3, t0; mov r0, t3"),
    ("bad-sequence", "ps_1_1; tex t0; texm3x3pad t1, t0; >texm3x3tex t2, t0; mov r0, t2"),
    ("unbalanced-flow", "vs_2_0; mov oPos, c0; if b0; >endrep"),
    ("unbalanced-flow", "vs_2_0; mov oPos, c0; >if b0; ret"),
    ("unbalanced-flow", "vs_2_0; mov oPos, c0; if b0; else; >else; endif"),
    ("unbalanced-flow", "vs_2_0; mov oPos, c0; ret; >nop"),
    ("unbalanced-flow", "vs_2_0; mov oPos, c0; ret; >label l0; nop"),
    ("unbalanced-flow", "vs_2_x; mov oPos, c0; rep i0; call l0; endrep; ret; label l0; >break; ret"),
    ("flow-too-deep", "vs_2_0; mov oPos, c0; rep i0; >rep i0; endrep; endrep"),
    ("flow-too-deep", "vs_2_0; mov oPos, c0; rep i0; >call l0; endrep; ret; label l0; rep i0; endrep; ret"),
    ("flow-too-deep", "vs_2_0; mov oPos, c0; >call l0; ret; label l0; call l1; ret; label l1; ret"),
    ("flow-too-deep", "ps_3_0; mov oC0, c0;" + "if b0; if p0.x;" * 24 + ">if b0"),
    ("bad-label", "vs_2_0; mov oPos, c0; >call l1"),
    ("backward-call", "vs_2_x; mov oPos, c0; ret; label l0; ret; label l1; >call l0; ret"),
    ("backward-call", "vs_2_x; mov oPos, c0; ret; label l0; >call l0; ret"),
    ("no-loop-counter", "vs_2_0; rep i0; call l0; endrep; ret; label l0; >mov oPos, c0[aL]; ret"),
]
PLAIN = assemble("ps_2_0; mov oC0, c0")


class RulesTest(unittest.TestCase):
    def refusal(self, code: bytes, stage: str = "fragment") -> tuple[str, int]:
        step = ask(**{stage: code})[stage]
        self.assertFalse(step["ok"])
        [error] = step["diagnostics"]
        return error["name"], error.get("offset", 0)

    def test_each_rule_names_its_instruction(self) -> None:
        for name, text in BROKEN:
            with self.subTest(text):
                before, after = text.split(">")
                blamed, offset = after.split(";")[0], len(assemble(before)) - 4
                [error] = translate(before + after)[stage_of(text)]["diagnostics"]
                self.assertEqual((error["name"], error["offset"], error["length"]),
                                 (name, offset, len(instruction(blamed, int(text[3])))))
                self.assertTrue(error["message"].endswith(f"(at byte {offset}: {blamed})"), error["message"])

    def test_damaged_tokens(self) -> None:
        self.assertEqual(self.refusal(tokens(0xFFFF0400, 0xFFFF)), ("bytecode-version", 0))
        self.assertEqual(self.refusal(PLAIN, "vertex"), ("bytecode-stage", 0))
        self.assertEqual(self.refusal(assemble("ps_2_0; .raw 00000031")), ("unknown-opcode", 4))
        self.assertEqual(self.refusal(assemble("ps_2_0; .raw 03000001 800f0800 a0e40000")), ("instruction-length", 4))
        self.assertEqual(self.refusal(assemble("ps_1_1; .raw 00000001 800f0000")), ("missing-operand", 4))
        self.assertEqual(self.refusal(assemble("ps_2_0; mov r0, c0")), ("unwritten-output", 16))

    def test_every_prefix_is_truncated(self) -> None:
        code = assemble("vs_3_0; .ctab a c0 1; def c1, 1, 2, 3, 4; dcl_position o0; (p0) mov o0, c0[a0.x]")
        self.assertTrue(ask(vertex=code)["ok"])
        for length in range(len(code)):
            self.assertEqual(self.refusal(code[:length], "vertex")[0], "bytecode-truncated")

    def test_damaged_constant_tables(self) -> None:
        table = constant_table([("name", "c0", "1")])
        shared_name = comment(b"CTAB" + tokens(28, 0, 0, 99, 28, 0, 0, *[2008, 2, 1, 0, 0] * 99) + b"a" * 999 + b"\0")
        for damaged in (comment(b"CTAB"), table[:20] + tokens(1 << 30) + table[24:], table[:36] + tokens(999) + table[40:],
                        table[:40] + tokens(4) + table[44:], table[:-4] + b"more", shared_name):
            self.assertEqual(self.refusal(PLAIN[:4] + damaged + PLAIN[4:])[0], "bad-constant-table")

    def test_limits(self) -> None:
        add = instruction("add r0, r0, c0", 3)
        head, tail = assemble("ps_3_0")[:4], assemble("ps_3_0; mov oC0, r0")[4:]
        self.assertTrue(ask(fragment=head + add * 32767 + tail)["ok"])
        self.assertEqual(self.refusal(head + add * 34000 + tail)[0], "bytecode-too-large")
        self.assertEqual(self.refusal(PLAIN + bytes(8 << 20))[0], "bytecode-too-large")
        outputs = "".join(f"dcl_position{n} o{n};" for n in range(12))
        self.assertEqual(self.refusal(assemble(f"vs_3_0; {outputs} loop aL, i0;" + "(p0) mov o0[aL], c0;" * 4000 + "endloop"),
                                      "vertex")[0], "bytecode-too-large")

    def test_a_device_with_too_few_buffers(self) -> None:
        step = translate("ps_2_0; mov oC0, c0; mov oC3, c0", limits={"MAX_DRAW_BUFFERS": 2})["fragment"]
        self.assertEqual(names_in(step), ["location-out-of-range"])
        self.assertIn("at byte 16: mov oC3, c0", step["log"])

    def test_only_model_3_needs_its_varyings_written(self) -> None:
        reply = translate("vs_3_0; dcl_position o0; mov o0, c0", "ps_3_0; dcl_texcoord v0; mov oC0, v0")
        self.assertEqual(names_in(reply["link"]), ["missing-varying"])
        self.assertTrue(translate("vs_2_0; mov oPos, c0", "ps_2_0; dcl t0; mov oC0, t0")["ok"])

    def test_bad_base64_is_a_bad_request(self) -> None:
        self.assertIn("base64", ask(vertex="not base64")["error"])


if __name__ == "__main__":
    if names_in(ask(fragment=PLAIN)["fragment"]) == ["bytecode-not-built"]:
        raise SystemExit(77)  # Meson's code for a skipped test
    unittest.main()
