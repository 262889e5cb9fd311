"""Draws a program twice with made-up inputs, from its source and from its HLSL, and compares the images."""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, replace

import mesa
from host import Route
from mesa import Numbers, shape_of
from program_file import Json
from run_programs import block_bytes
from scene import QUAD, Scene, Texture, draw_source, elements_of

SIZE = 16
SEEDS = 12
TOLERANCE = 3 / 255
NUDGES = 8


def made_up(generator: random.Random, name: str, glsl_type: str) -> list[float]:
    """A value with which a typical program still draws something."""
    code, columns, rows = shape_of(glsl_type)
    if columns > 1:
        return [generator.gauss(at // rows == at % rows, 0.01 if at % rows == 3 else 0.04)
                for at in range(columns * rows)]
    if code != "f":
        return [generator.randrange(2 if glsl_type[0] == "b" else 3) for _ in range(rows)]
    scale = generator.choice([1, 1, 1, 0.05])
    if re.search("(?i)resolution|viewport|far|max", name):
        scale = SIZE
    elif re.search("(?i)near|min|test|cutoff|offset|morph|bias|cent|transl", name):
        scale = 0.05
    return [scale * generator.uniform(0.2, 0.95) for _ in range(rows)]


def vertices(generator: random.Random, attribute: Json, is_position: bool) -> list[Numbers]:
    name, glsl_type = attribute["name"], attribute["type"]
    if is_position:
        return [(x, y, generator.uniform(-0.4, -0.1), 1) for x, y, _, _ in QUAD]
    if glsl_type == "vec4" and name[-1] in "0123" and re.search("(?i)world|matrix|model", name):
        return [[row == int(name[-1]) for row in range(4)]] * 4
    if glsl_type.startswith(("vec", "float")):
        return [made_up(generator, name, glsl_type) for _ in QUAD]
    return [made_up(generator, name, glsl_type)] * 4


def depth_sampler(name: str) -> Json:
    """A way to compare and to filter, which the sampler's name picks."""
    number = sum(name.encode())
    return {"function": (3, 6, 1, 4)[number // 4 % 4], "blends_texels": number & 1 == 0, "blends_levels": number & 2 == 0}


def made_up_scene(link: Json, seed: int, mipmaps: bool) -> Scene:
    generator = random.Random(seed)
    scene = Scene(SIZE, target_count=max((o.get("location", 0) + o["size"] for o in link["outputs"]), default=1),
                  vertex_count=4 if link["attributes"] else 3)
    names = [attribute["name"] for attribute in link["attributes"] if attribute["type"].startswith("vec")]
    position = min(names, key=lambda name: (not re.search("(?i)pos|vert", name), len(name)), default="")
    for attribute in link["attributes"]:
        scene.attributes[attribute["name"]] = vertices(generator, attribute, attribute["name"] == position)

    def numbers(leaf: Json) -> list[float]:
        return [n for _ in range(leaf["size"]) for n in made_up(generator, leaf["name"], leaf["type"])]

    for uniform in link["uniforms"]:
        if "sampler" in uniform["type"]:
            for name in elements_of(uniform):
                wraps = generator.sample(range(3), 3)
                scene.textures[name] = Texture(str(len(scene.textures)), side=8, mipmaps=mipmaps, wraps=wraps)
                if uniform["type"].endswith("Shadow"):
                    scene.textures[name] = replace(scene.textures[name], **depth_sampler(name))
        elif not uniform["name"].startswith("gl_"):
            scene.uniforms[uniform["name"]] = numbers(uniform)
    for block in link["uniformBlocks"]:
        values = {member["name"]: numbers(member) for member in block["members"]}
        scene.blocks[block["name"]] = block_bytes(block, values)
    return scene


def displayed(image: list[float]) -> list[float]:
    """As a buffer of 8-bit channels would clamp it. NaN is 0."""
    return [min(value, 1) if value > 0 else 0 for value in image]


def variety(image: list[float]) -> int:
    """The most colours in one target."""
    pixels = [tuple(round(value * 64) for value in image[at:at + 4]) for at in range(0, len(image), 4)]
    return max(len(set(pixels[at:at + SIZE**2])) for at in range(0, len(pixels), SIZE**2))


def reference(case: Json, link: Json, mipmaps: bool) -> tuple[Scene, list[float]]:
    """Tries scenes until one gives a rich image, and takes the richest."""
    tried = []
    with mesa.context("essl"):
        program = mesa.LinkedProgram(case["vertex"], case["fragment"])
        for seed in range(SEEDS):
            scene = made_up_scene(link, seed, mipmaps)
            tried.append((scene, displayed(draw_source(program, link, scene))))
            if variety(tried[-1][1]) > 3:
                break
    return max(tried, key=lambda pair: variety(pair[1]))


def differing(one: list[float], other: list[float]) -> set[int]:
    return {at for at, (a, b) in enumerate(zip(one, other, strict=True)) if abs(a - b) > TOLERANCE}


def decided_by_rounding(case: Json, link: Json, scene: Scene, image: list[float]) -> set[int]:
    """The channels of the source's own image that change when the attributes move by a few of their last bits."""
    channels: set[int] = set()
    with mesa.context("essl"):
        program = mesa.LinkedProgram(case["vertex"], case["fragment"])
        for steps in range(1, NUDGES + 1):
            attributes: dict[str, list[Numbers]] = {
                name: [[n * (1 + steps * 2**-23) if isinstance(n, float) else n for n in vertex] for vertex in values]
                for name, values in scene.attributes.items()}
            channels |= differing(image, displayed(draw_source(program, link, replace(scene, attributes=attributes))))
    return channels


@dataclass
class Comparison:
    different: int  # channels
    count: int
    is_blank: bool  # the source drew nothing, or only black
    is_varied: bool

    def is_same(self) -> bool:
        """Allows one pixel in a target, as rounding can move it across an edge or a threshold."""
        return self.different <= self.count // 200

    def __str__(self) -> str:
        return f"{self.different} of {self.count} channels differ"


def compare_images(route: Route, case: Json, reply: Json, mipmaps: bool = True,
                   allow_rounding: bool = False) -> Comparison:
    scene, wanted = reference(case, reply["link"], mipmaps)
    with route.context():
        image = displayed(route.pipeline(reply).draw(scene))
    different = differing(wanted, image)
    if allow_rounding:
        different -= decided_by_rounding(case, reply["link"], scene, wanted)
    is_varied = variety(wanted) > 1
    is_black = all(value <= TOLERANCE for at, value in enumerate(wanted) if at % 4 != 3)
    return Comparison(len(different), len(image), is_black and not is_varied, is_varied)


def image_fault(route: Route, case: Json, reply: Json) -> str:
    """For a program that was written to show something, and to be far from any threshold in nearly every pixel."""
    comparison = compare_images(route, case, reply)
    if not comparison.is_varied:
        return "the image shows nothing"
    return "" if comparison.is_same() else str(comparison)
