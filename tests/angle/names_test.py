"""Asks Mesa for a program's names, as Servo does, and expects ANGLE's. TRANSLATE names angle_translate."""

import ctypes
import itertools
import json
import os
import re
import subprocess
import unittest
from collections.abc import Iterator
from contextlib import contextmanager

import mesa
from mesa import gl

INPUT, OUTPUT, UNIFORM, BLOCK, FEEDBACK = 0x92E3, 0x92E4, 0x92E1, 0x92E2, 0x92F4
ACTIVE_RESOURCES, INTERLEAVED = 0x92F5, 0x8C8C
HOSTS = list(itertools.product(("essl", "glsl330"), (False, True)))

# `@` marks the names that a test lengthens. The block Light has a namesake among the fields.
ES3 = ("""#version 300 es
struct Inner { float @depth[2]; sampler2D @map; };
struct Outer { Inner @inner; vec4 @Light; };
uniform Outer @outer[1];
uniform struct { vec4 @tint; } @anonymous;
struct Plain { vec4 @part; };
uniform @Light { vec4 @c; Plain @plain; } @l;
uniform @Bare { vec4 @member; };
uniform @Many { vec4 @each; } @many[2];
in vec4 @place;
out vec4 @glow;
void main() {
  @glow = @l.@c + @member + @many[0].@each + @many[1].@each + @anonymous.@tint + @outer[0].@Light;
  gl_Position = @place * @outer[0].@inner.@depth[1] + texture(@outer[0].@inner.@map, @place.xy);
}""", """#version 300 es
precision highp float;
uniform vec4 @_scale;
in vec4 @glow;
layout(location = 0) out vec4 @color;
void main() { @color = @glow * @_scale; }""")
ES3_NAMES = {
    INPUT: ["place"],
    UNIFORM: ["outer[0].inner.depth[0]", "outer[0].inner.map", "outer[0].Light", "anonymous.tint", "Light.c",
              "Light.plain.part", "member", "Many.each", "_scale"],
    BLOCK: ["Light", "Bare", "Many[0]", "Many[1]"],
    FEEDBACK: ["glow"],
    OUTPUT: ["color"],
}
ES1 = ("attribute vec4 @place; uniform struct S { vec4 @part; } @whole; varying vec4 @glow;"
       "void main() { gl_Position = @place; @glow = @whole.@part; }",
       "varying lowp vec4 @glow; void main() { gl_FragColor = @glow; }")
ES1_NAMES = {INPUT: ["place"], UNIFORM: ["whole.part"], FEEDBACK: ["glow"]}


def angle_name(name: str, hashes: bool) -> str:
    """The rule of ANGLE's HashNames.cpp, with angle_translate's hash."""
    if hashes:
        return f"webgl_{sum(byte * pow(131, at, 2**64) for at, byte in enumerate(name.encode()[::-1])) % 2**64:x}"
    return name if len(name) + 2 > 1024 else "_u" + name


def reported(program: int, interface: int) -> list[str]:
    count, name = ctypes.c_int(), ctypes.create_string_buffer(8192)
    gl("GetProgramInterfaceiv", program, interface, ACTIVE_RESOURCES, ctypes.byref(count))
    names = []
    for index in range(count.value):
        gl("GetProgramResourceName", program, interface, index, len(name), None, name)
        names.append(name.value.decode())
    return sorted(names)


@contextmanager
def linked(sources: list[str], target: str, hashes: bool, feedback: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Gives Mesa's program, and the table of GetNameHashingMap."""
    reply = json.loads(subprocess.run([os.environ["TRANSLATE"], target, str(hashes)], check=True, stdout=subprocess.PIPE,
                                      text=True, input=json.dumps(dict(zip(("vertex", "fragment"), sources)))).stdout)
    with mesa.context(target):
        program = gl("CreateProgram")
        for stage in ("vertex", "fragment"):
            gl("AttachShader", program, mesa.compile_shader(stage, reply[stage]))
        captured = (ctypes.c_char_p * len(feedback))(*(name.encode() for name in feedback))
        gl("TransformFeedbackVaryings", program, len(feedback), captured, INTERLEAVED)
        gl("LinkProgram", program)
        mesa.require("Program", program, mesa.LINK_STATUS)
        yield program, reply["names"]


class Names(unittest.TestCase):
    def check(self, sources: tuple[str, str], names: dict[int, list[str]], length: int, target: str,
              hashes: bool) -> None:
        def spell(path: str) -> str:
            return re.sub(r"[A-Za-z_]\w*", lambda part: angle_name(part[0].ljust(length, "x"), hashes), path)

        def lengthen(marked: re.Match[str]) -> str:
            return marked[1].ljust(length, "x")

        lengthened = [re.sub(r"@(\w+)", lengthen, source) for source in sources]
        with linked(lengthened, target, hashes, [spell("glow")]) as (program, table):
            for interface, paths in names.items():
                self.assertEqual(reported(program, interface), sorted(map(spell, paths)))
            for name in re.findall(r"@(\w+)", "".join(sources)):
                self.assertEqual(table[name.ljust(length, "x")], spell(name))

    def test_every_kind_at_every_length(self) -> None:
        for sources, names, lengths in ((ES1, ES1_NAMES, (0, 254, 255, 256)),
                                        (ES3, ES3_NAMES, (0, 255, 257, 1022, 1023, 1024))):
            for length, (target, hashes) in itertools.product(lengths, HOSTS):
                with self.subTest(length=length, target=target, hashes=hashes):
                    self.check(sources, names, length, target, hashes)

    def test_stand_ins_for_built_ins(self) -> None:
        vertex = "#extension GL_ANGLE_multi_draw : require\nvoid main() { gl_Position = vec4(gl_DrawID); }"
        for (first, second, expected), hashes in itertools.product((
            ("gl_FragColor", "gl_SecondaryFragColorEXT", ["webgl_FragColor", "webgl_SecondaryFragColor"]),
            ("gl_FragData[0]", "gl_SecondaryFragDataEXT[0]", ["webgl_FragData[0]", "webgl_SecondaryFragData[0]"]),
        ), (False, True)):
            fragment = f"#extension GL_EXT_blend_func_extended : require\nvoid main() {{ {first} = {second} = vec4(1); }}"
            with linked([vertex, fragment], "glsl330", hashes, []) as (program, _):
                self.assertEqual(reported(program, UNIFORM), ["angle_DrawID"])
                self.assertEqual(reported(program, OUTPUT), expected)


if __name__ == "__main__":
    unittest.main()
