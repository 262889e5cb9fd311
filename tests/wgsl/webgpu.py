"""A WebGPU host as docs/wgsl.md describes it, which binds from `link.bindings` alone. draw.js makes its calls."""

from __future__ import annotations

import base64
import json
import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cases import STAGES
from host import buffer_bytes
from mesa import UNWRITTEN, DriverError, packed, shape_of
from program_file import Json
from scene import Scene, Texture, noise

KINDS = {"f": "float", "i": "sint", "I": "uint"}
WRAP_MODES = ("repeat", "clamp-to-edge", "mirror-repeat")
COMPARISONS = ("never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always")
# A strip's triangles, each with GL's provoking vertex first.
STRIP = (2, 0, 1, 3, 2, 1)
ROW_BYTES = 256


def encoded(data: bytes | bytearray) -> str:
    return base64.b64encode(data).decode()


class Device:
    def __init__(self, deno: Path) -> None:
        # Lavapipe is the one driver that every machine has, and the one that draws as Mesa's OpenGL does.
        drivers = sorted(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))
        settings = {"DENO_WEBGPU_BACKEND": "vulkan", "DENO_NO_UPDATE_CHECK": "1", "XDG_RUNTIME_DIR": "/nonexistent",
                    "VK_ICD_FILENAMES": ":".join(map(str, drivers))}
        self.process = subprocess.Popen([deno, "run", "--no-config", Path(__file__).with_name("draw.js")], text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | settings)

    def ask(self, reply: Json, job: Json) -> Json:
        """With an empty job, this only validates the code of glvet's reply."""
        assert self.process.stdin and self.process.stdout
        code = {stage: reply[stage]["code"] for stage in STAGES if stage in reply}
        print(json.dumps(job | {"code": code}), file=self.process.stdin, flush=True)
        answer: Json = json.loads(self.process.stdout.readline())
        if "error" in answer:
            raise DriverError(answer["error"])
        return answer

    def pipeline(self, reply: Json) -> WebGpuPipeline:
        return WebGpuPipeline(self, reply)


def texture_job(binding: Json, texture: Texture) -> Json:
    """The texels and the sampler that scene.py gives to OpenGL."""
    prefix, shape = binding["type"].removesuffix("Shadow").split("sampler")
    is_shadow = binding["type"].endswith("Shadow")
    code = {"": "f", "i": "i", "u": "I"}[prefix]
    levels = []
    for level in range(texture.side.bit_length() if texture.mipmaps else 1):
        side = texture.side >> level
        depth = {"2D": 1, "3D": side, "Cube": 6, "2DArray": 3}[shape]
        count = side * side * (1 if is_shadow else 4)
        data = b"".join(packed(code, [*texture.color] * count)[:4 * count] or
                        noise(f"{texture.seed} {level} {layer}", code, count) for layer in range(depth))
        if is_shadow:  # No other format of depths can be copied into.
            data = packed("H", [round(value * 0xFFFF) for value in memoryview(data).cast("f")])
        levels.append({"size": [side, side, depth], "data": encoded(data)})
    blends_texels, blends_levels = (texture.blends_texels, texture.blends_levels) if is_shadow else (True, True)
    sampler = {f"addressMode{axis}": WRAP_MODES[mode] for axis, mode in zip("UVW", texture.wraps, strict=True)}
    for key, blends in (("magFilter", blends_texels), ("minFilter", blends_texels), ("mipmapFilter", blends_levels)):
        sampler[key] = "linear" if blends else "nearest"
    if is_shadow:
        sampler["compare"] = COMPARISONS[texture.function]
    return binding | {
        "levels": levels, "sampler": sampler, "sampleType": "depth" if is_shadow else KINDS[code],
        "format": "depth16unorm" if is_shadow else f"rgba32{KINDS[code]}",
        "dimension": {"2D": "2d", "3D": "3d", "Cube": "2d-array" if prefix else "cube", "2DArray": "2d-array"}[shape]}


def input_job(element: Json, scene: Scene) -> Json:
    name, _, column = element["name"].rstrip("]").partition("[")
    code, _, rows = shape_of(element["type"])
    vertices = scene.attributes.get(name, [[]] * scene.vertex_count)
    data = b"".join(packed(code, vertex[int(column or 0) * rows:][:rows]).ljust(16, b"\0") for vertex in vertices)
    return {"location": element["location"], "format": f"{KINDS[code]}32x4", "data": encoded(data)}


@dataclass
class DrawCall:
    """What a Scene leaves unsaid."""
    topology: str = "triangle-list"
    indices: Sequence[int] = ()  # by default, the scene's strip
    first_vertex: int = 0
    instances: int = 1
    blend: Json | None = None


@dataclass
class WebGpuPipeline:
    device: Device
    reply: Json

    def draw(self, scene: Scene, call: DrawCall = DrawCall()) -> list[float]:
        """Four numbers for each pixel of each target, as scene.draw gives them."""
        link = self.reply["link"]
        bindings = link["bindings"]
        buffers = []
        for number in (0, 1):
            own = {key: [entry for entry in entries if entry.get("set") == number] for key, entries in bindings.items()}
            contents = buffer_bytes(own, scene, "binding")
            buffers += [entry | {"data": encoded(contents[entry["binding"]])} for entry in own["buffers"]]

        # A second source is listed at location 1, and has no target of its own.
        is_dual = "enable dual_source_blending;" in self.reply["fragment"]["code"]
        codes = {0: "f"} if is_dual else {output["location"]: shape_of(output["type"])[0] for output in bindings["outputs"]}
        blend: Json = {"blend": call.blend} if call.blend else {}
        targets = [{"format": f"rgba32{KINDS[codes[at]]}"} | blend if at in codes else None
                   for at in range(max(codes, default=-1) + 1)]
        indices = call.indices or STRIP[:3 * (scene.vertex_count - 2)]
        rows = base64.b64decode(self.device.ask(self.reply, {
            "buffers": buffers, "inputs": [input_job(element, scene) for element in bindings["inputs"]],
            "textures": [texture_job(entry, scene.textures.get(entry["name"], Texture())) for entry in bindings["textures"]],
            "targets": targets or [{"format": "rgba32float", "writeMask": 0}], "size": scene.size,
            "topology": call.topology, "indices": encoded(packed("I", indices)), "indexCount": len(indices),
            "firstVertex": call.first_vertex, "instances": call.instances})["rows"])

        values: list[float] = []
        for row in range(scene.target_count * scene.size):
            code = codes.get(row // scene.size)
            data = memoryview(rows)[row * ROW_BYTES:][:16 * scene.size]
            values += data.cast(code) if code else UNWRITTEN * scene.size
        return values
