#!/usr/bin/env python3
"""Checks that a texel fetch outside the texture gives zero, on Mesa's interpreter, which by itself would clamp it."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Iterator
from pathlib import Path

import mesa
from check_effects import SWITCHES, VERTEX, linked_with
from mesa import gl, packed
from program_file import ES300, Json, ask, request_for

MAX_LEVEL, NEAREST_MIPMAP_NEAREST = 0x813D, 0x2700
FETCH_TARGETS = {"2D": mesa.TEXTURE_2D, "3D": 0x806F, "2DArray": 0x8C1A}


def bind_levels(target: int, levels: int) -> None:
    """A texture of 4 by 2, and 2 deep. Each texel holds one more than its level."""
    gl("ActiveTexture", mesa.TEXTURE0 + 1)
    gl("BindTexture", target, mesa.generate("Texture"))
    for level in range(levels):
        width, height, depth = size_of(target, level)
        pixels = (0, mesa.RGBA, mesa.FLOAT, packed("f", [level + 1] * 4 * width * height * depth))
        if target == mesa.TEXTURE_2D:
            gl("TexImage2D", target, level, mesa.RGBA32F, width, height, *pixels)
        else:
            gl("TexImage3D", target, level, mesa.RGBA32F, width, height, depth, *pixels)
    for name, value in ((mesa.MAG_FILTER, mesa.NEAREST), (mesa.MIN_FILTER, NEAREST_MIPMAP_NEAREST), (MAX_LEVEL, levels - 1)):
        gl("TexParameteri", target, name, value)


def size_of(target: int, level: int) -> tuple[int, int, int]:
    width, height = max(4 >> level, 1), max(2 >> level, 1)
    return width, height, 1 if target == mesa.TEXTURE_2D else height if target == FETCH_TARGETS["3D"] else 2


def fetch_faults(glvet: Path, options: Json) -> Iterator[str]:
    """The channels hold a plain fetch, one with an offset, and one from level 0."""
    places = [(0, 0, 0), (3, 1, 1), (1, 0, 1), (4, 0, 0), (0, 2, 0), (0, 0, 2), (-1, 1, 0), (0, -1, 0), (0, 0, -1),
              (2**31 - 1, 1, 0), (0, -2**31, 0)]
    for shape, target in FETCH_TARGETS.items():
        at, offset = "at.xy" if shape == "2D" else "at.xyz", "ivec3(1, -1, 0)" if shape == "3D" else "ivec2(1, -1)"
        fragment = (f"{ES300}precision highp float; uniform highp sampler{shape} map; uniform highp ivec4 at;"
                    f"out vec4 color; void main() {{ color = vec4(texelFetch(map, {at}, at.w).a,"
                    f"texelFetchOffset(map, {at}, at.w, {offset}).a, texelFetch(map, {at}, 0).a, 1); }}")
        [reply] = ask(glvet, [request_for({"vertex": VERTEX, "fragment": fragment}) | options])
        linked = linked_with(reply, mesa.COVERING_TRIANGLE)
        names = {uniform["name"]: uniform["mappedName"] for uniform in reply["link"]["uniforms"]}
        linked.set_uniform(names["map"], "int", [1])
        for levels in (3, 1):
            bind_levels(target, levels)

            def texel(x: int, y: int, z: int, level: int) -> int:
                place = (x, y, 0 if shape == "2D" else z)
                return level + 1 if level in range(levels) and all(
                    n in range(size) for n, size in zip(place, size_of(target, level))) else 0

            for (x, y, z), level in itertools.product(places, [0, 1, 2, 3, -1, 32, 2**31 - 1]):
                linked.set_uniform(names["at"], "ivec4", [x, y, z, level])
                if linked.draw(1) != [texel(x, y, z, level), texel(x + 1, y - 1, z, level), texel(x, y, z, 0), 1]:
                    yield f"{shape} with {levels} levels, at {x, y, z} in level {level}"


def main() -> int:
    found = []
    for target, switches in itertools.product(["essl", "glsl150", "glsl430"], SWITCHES):
        with mesa.context(target):
            found += [f"{target} {switches}: {fault}"
                      for fault in fetch_faults(Path(sys.argv[1]), {"target": target, "switches": switches})]
    print(*found, f"{len(found)} failures", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
