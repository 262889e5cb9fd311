#!/usr/bin/env python3
"""Draws with each lookup that only desktop GLSL has, from the source and from its translations, and compares the images.

    lookups.py GLVET DESKTOP.def

The source runs with 1D, rectangle and array textures. ESSL gets the same texels as the 2D kinds that a host binds.
"""

from __future__ import annotations

import ctypes
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import mesa
from mesa import generate, gl, packed
from program_file import ask, refusal

SIDE, LAYERS = 8, 3
TARGETS = {"1D": 0x0DE0, "2D": 0x0DE1, "3D": 0x806F, "2DRect": 0x84F5, "1DArray": 0x8C18, "2DArray": 0x8C1A}
ES_KINDS = {"1D": "2D", "2DRect": "2D", "1DArray": "2DArray"}
DEPTH32F, DEPTH, MAX_LEVEL, WRAPS, CLAMP_TO_EDGE = 0x8CAC, 0x1902, 0x813D, (0x2802, 0x2803, 0x8072), 0x812F
COMPARE_MODE, COMPARE_TO_TEXTURE, NEAREST_MIPMAP_NEAREST = 0x884C, 0x884E, 0x2700
VERTEX = "#version 130\nin vec4 position;\nout vec2 p;\nvoid main() { gl_Position = position; p = position.xy * 0.5 + 0.5; }\n"


def coordinate(name: str, kind: str, is_shadow: bool, glsl_type: str) -> str:
    """One that varies over the image, away from the texels' edges, with a value in each component that isn't read."""
    scale = SIDE if kind == "2DRect" or name.startswith("texelFetch") else 1
    parts = [f"(p.x * 0.77 + 0.11) * {scale}.0", f"(p.y * 0.77 + 0.11) * {scale}.0", "p.y * 0.77 + 0.11", "7.0"]
    if kind.endswith("Array"):
        parts[1 if kind == "1DArray" else 2] = "p.y * 2.4"
    if is_shadow:
        parts[3 if kind == "2DArray" else 2] = "fract(p.x * 1.7 + p.y * 0.6)"
    if name.startswith("texelFetch"):
        parts = [f"min({part}, 6.0)" for part in parts]
    parts = parts[:mesa.shape_of(glsl_type)[2]]
    if "Proj" in name:
        parts = [f"({part}) * 2.0" for part in parts[:-1]] + ["2.0"]
    return f"{glsl_type}({', '.join(parts)})"


def lookups(table: Path) -> Iterator[tuple[str, str]]:
    """Each one's sampler type and call."""
    for name, sampler, rest in re.findall(r"(?m)^\w+ (\w+)\(g?(sampler\w+)(.*)\)", table.read_text(encoding="utf-8")):
        kind = sampler.removeprefix("sampler").removesuffix("Shadow")
        if kind not in TARGETS or name == "textureQueryLevels":
            continue
        parameters = rest.split(", ")[1:]
        arguments = ["s"]
        for position, parameter in enumerate(parameters):
            glsl_type = parameter.split()[-1]
            if position == 0 and name != "textureSize":
                arguments.append(coordinate(name, kind, sampler.endswith("Shadow"), glsl_type))
            elif parameter.startswith("offset"):
                arguments.append(f"{glsl_type}(1)")
            elif "Grad" in name:
                arguments.append(f"{glsl_type}({0.25 if position == 1 else 0.0})")
            else:
                arguments.append("int(p.x < 0.0)" if glsl_type == "int" else "1.0")
        for count in {len(arguments), len(arguments) - parameters.count("[bias]")}:
            call = f"{name}({', '.join(arguments[:count])})"
            yield sampler, f"vec4(vec3({call}, vec2(0)), 0)" if name == "textureSize" else f"vec4({call})"


def bind_texture(sampler: str, is_es: bool) -> None:
    own, is_shadow = sampler.removeprefix("sampler").removesuffix("Shadow"), sampler.endswith("Shadow")
    kind = ES_KINDS.get(own, own) if is_es else own
    gl("ActiveTexture", mesa.TEXTURE0 + 1)
    gl("BindTexture", target := TARGETS[kind], generate("Texture"))
    numbers = random.Random(0)
    levels = 1 if own == "2DRect" else 4
    for level in range(levels):
        width = SIDE >> level
        height, depth = 1 if own.startswith("1D") else width, width if own == "3D" else LAYERS if "Array" in own else 1
        size = {"1D": [width], "1DArray": [width, depth], "2D": [width, height], "2DRect": [width, height]}.get(
            kind, [width, height, depth])
        texels = [numbers.random() for _ in range(width * height * depth * (1 if is_shadow else 4))]
        gl(f"TexImage{len(size)}D", target, level, DEPTH32F if is_shadow else mesa.RGBA32F, *size, 0,
           DEPTH if is_shadow else mesa.RGBA, mesa.FLOAT, packed("f", texels))
    settings = {MAX_LEVEL: levels - 1, mesa.MAG_FILTER: mesa.NEAREST, COMPARE_MODE: COMPARE_TO_TEXTURE * is_shadow,
                mesa.MIN_FILTER: NEAREST_MIPMAP_NEAREST if levels > 1 else mesa.NEAREST}
    for parameter, value in (settings | dict.fromkeys(WRAPS, CLAMP_TO_EDGE)).items():
        gl("TexParameteri", target, parameter, value)


def image(vertex: str, fragment: str, sampler: str, names: tuple[str, str], is_es: bool) -> list[float]:
    program = mesa.LinkedProgram(vertex, fragment)
    program.set_attribute(names[0], mesa.COVERING_TRIANGLE)
    program.set_uniform(names[1], "int", [1])
    bind_texture(sampler, is_es)
    gl("ActiveTexture", mesa.TEXTURE0)
    gl("BindTexture", mesa.TEXTURE_2D, canvas := generate("Texture"))
    gl("TexImage2D", mesa.TEXTURE_2D, 0, mesa.RGBA32F, SIDE, SIDE, 0, mesa.RGBA, mesa.FLOAT, None)
    gl("BindFramebuffer", mesa.FRAMEBUFFER, generate("Framebuffer"))
    gl("FramebufferTexture2D", mesa.FRAMEBUFFER, mesa.COLOR_ATTACHMENT0, mesa.TEXTURE_2D, canvas, 0)
    gl("Viewport", 0, 0, SIDE, SIDE)
    gl("DrawArrays", mesa.TRIANGLES, 0, 3)
    gl("ReadPixels", 0, 0, SIDE, SIDE, mesa.RGBA, mesa.FLOAT, pixels := (ctypes.c_float * (4 * SIDE * SIDE))())
    if error := gl("GetError"):
        raise mesa.DriverError(f"OpenGL error {error:#x}")
    return list(pixels)


def main() -> int:
    calls = sorted(set(lookups(Path(sys.argv[2]))))
    sources = ["#version 130\n#extension GL_ARB_shader_texture_lod : enable\n#extension GL_EXT_texture_array : enable\n"
               f"uniform {sampler} s;\nin vec2 p;\nvoid main() {{ gl_FragColor = {call}; }}\n"
               for sampler, call in calls]
    with mesa.context("glsl130"):
        wanted = [image(VERTEX, source, sampler, ("position", "s"), False) for source, (sampler, _) in zip(sources, calls)]
    faults = [f"{call}: the source draws one colour" for (_, call), pixels in zip(calls, wanted)
              if pixels == pixels[:4] * (SIDE * SIDE) and "Size" not in call]
    for target in ("essl300", "glsl330"):
        requests = ({"spec": "desktop", "target": target, "vertex": VERTEX, "fragment": source} for source in sources)
        with mesa.context(target):
            for (sampler, call), reply, before in zip(calls, ask(Path(sys.argv[1]), requests), wanted, strict=True):
                if not reply["ok"]:
                    faults.append(f"{target}, {sampler}: {call}: {refusal(reply)}")
                    continue
                names = reply["link"]["attributes"][0]["mappedName"], reply["link"]["uniforms"][0]["mappedName"]
                after = image(reply["vertex"]["code"], reply["fragment"]["code"], sampler, names, target == "essl300")
                if any(abs(a - b) > 1e-5 for a, b in zip(before, after, strict=True)):
                    faults.append(f"{target}, {sampler}: {call}: the images differ")
    print("\n".join([*faults, f"{len(calls)} lookups, {len(faults)} faults"]))
    return 1 if faults or not calls else 0


if __name__ == "__main__":
    sys.exit(main())
