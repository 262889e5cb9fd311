"""A Direct3D 11 host as docs/hlsl.md describes it, played by OpenGL. It binds from the reflection alone."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import mesa
from cases import STAGES
from mesa import Numbers, gl, packed, shape_of
from program_file import Json
from scene import Scene, Texture, bind_texture, draw, set_column
from shader_tool import ShaderTool

UPPER_LEFT, ZERO_TO_ONE, CLOCKWISE, SEAMLESS_CUBES, CLIP_DISTANCE0 = 0x8CA2, 0x935F, 0x0900, 0x884F, 0x3000
# The state of a new WebGL context. Constants that are not listed are zero.
CONSTANTS: dict[str, Numbers] = {"gl_DepthRange.far": [1], "gl_DepthRange.diff": [1]}


@contextmanager
def direct3d() -> Iterator[None]:
    with mesa.context("glsl450"):
        gl("ClipControl", UPPER_LEFT, ZERO_TO_ONE)
        gl("FrontFace", CLOCKWISE)
        gl("Enable", SEAMLESS_CUBES)
        yield


def store(buffer: bytearray, leaf: Json, numbers: Numbers) -> None:
    code, columns, rows = shape_of(leaf["type"])
    for start in range(0, min(len(numbers), leaf["size"] * columns * rows), rows):
        element, column = divmod(start // rows, columns)
        at = leaf["offset"] + element * leaf["arrayStride"] + column * leaf["matrixStride"]
        data = packed(code, numbers[start:start + rows])
        memoryview(buffer)[at:at + len(data)] = data


def sampler_state(texture: Texture) -> Numbers:
    reach = 1000 if texture.mipmaps else 0
    return [sum(mode << 2 * axis for axis, mode in enumerate(texture.wraps)), -reach, reach, 0]


class Route:
    """From HLSL to what Mesa takes."""

    def __init__(self, program: Path) -> None:
        self.compile = lru_cache(maxsize=64)(ShaderTool([program]).compile)


class Pipeline:
    """A reply's two stages, in use in the current context."""

    def __init__(self, route: Route, reply: Json) -> None:
        self.bindings = {stage: reply[stage]["hlsl"] for stage in STAGES}
        self.program = mesa.LinkedProgram(*(route.compile(stage, reply[stage]["code"]) for stage in STAGES))
        self.unit = 0

    def draw(self, scene: Scene) -> list[float]:
        self.unit = 0
        for stage in STAGES:
            self.bind_buffers(stage, scene)
            for texture in self.bindings[stage]["textures"]:
                self.bind_texture(stage, texture, scene.textures.get(texture["name"], Texture()))
        for element in self.bindings["vertex"]["inputs"]:
            name, _, column = element["name"].rstrip("]").partition("[")
            location = gl("GetAttribLocation", self.program.handle, f"{element['semantic']}{element['semanticIndex']}")
            if location >= 0 and name in scene.attributes:
                set_column(location, element["type"], scene.attributes[name], int(column or 0))
        outputs = self.bindings["vertex"]["outputs"]
        distances = sum(shape_of(output["type"])[2] for output in outputs if output["semantic"] == "SV_ClipDistance")
        for plane in range(8):
            gl("Enable" if plane < distances else "Disable", CLIP_DISTANCE0 + plane)
        return draw(scene)

    def bind_buffers(self, stage: str, scene: Scene) -> None:
        bindings = self.bindings[stage]
        buffers = {b["register"]: bytearray(scene.blocks.get(b["name"], b"").ljust(b["size"], b"\0"))
                   for b in bindings["buffers"]}
        states = {t["name"]: sampler_state(scene.textures.get(t["name"], Texture())) for t in bindings["textures"]}
        values = CONSTANTS | states | scene.uniforms
        for leaf in bindings["uniforms"] + bindings["constants"]:
            store(buffers[leaf["register"]], leaf, values.get(leaf["name"], []))
        for register, data in buffers.items():
            self.program.set_block(f"{stage}_b{register}", bytes(data))

    def bind_texture(self, stage: str, binding: Json, texture: Texture) -> None:
        self.unit += 1
        bind_texture(self.unit, binding["type"], texture, cube_as_layers="samplerRegister" not in binding)
        for sampler in ("none", f"s{binding.get('samplerRegister')}"):
            self.program.set_uniform(f"{stage}_t{binding['register']}_{sampler}", "int", [self.unit])
