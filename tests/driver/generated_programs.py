#!/usr/bin/env python3
"""Checks that generated programs are accepted, and that each exact one paints by every route what its source paints.

The source goes to Mesa as the generator wrote it. glvet supplies only the list of the inputs to set.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import host
import mesa
from check_programs import scene_of
from program_file import Draw, Json, ask, refusal
from run_programs import bind
from scene import draw_source
from shader_tool import ToolError

Pixel = list[float]


@dataclass
class Route:
    """One way from a source to a pixel."""
    request: Json  # laid over each program's
    context: Callable[[], AbstractContextManager[None]]
    paint: Callable[[Json], Pixel]  # takes the reply
    has_workarounds: bool = True  # if not, it is given the reference, which Mesa gets right


def inputs_for(link: Json) -> dict[str, list[float]]:
    """Small whole numbers that depend on the name alone."""
    inputs: dict[str, list[float]] = {}
    members = [member for block in link["uniformBlocks"] for member in block["members"]]
    for variable in link["attributes"] + link["uniforms"] + members:
        _, columns, rows = mesa.shape_of("vec4" if "sampler" in variable["type"] else variable["type"])
        choices = range(2 if variable["type"].startswith("b") else 20)
        count = columns * rows * variable["size"]
        inputs[variable["name"]] = list(random.Random(variable["name"]).choices(choices, k=count))
    return inputs


def draw_for(link: Json) -> Draw:
    return Draw(0, inputs_for(link), list(mesa.UNWRITTEN))


def paint_as_page(vertex: str, fragment: str, link: Json) -> Pixel:
    """Binds by the author's names."""
    return draw_source(mesa.LinkedProgram(vertex, fragment), link, scene_of(draw_for(link), link))


def paint_shipped(reply: Json) -> Pixel:
    return paint_as_page(reply["vertex"]["code"], reply["fragment"]["code"], reply["link"])


def paint_by_mapped_names(reply: Json) -> Pixel:
    linked = mesa.LinkedProgram(reply["vertex"]["code"], reply["fragment"]["code"])
    bind(linked, reply["link"], draw_for(reply["link"]))
    return linked.draw(1)


def bound_route(route: host.Route, *switches: str) -> Route:
    def paint(reply: Json) -> Pixel:
        return route.pipeline(reply).draw(scene_of(draw_for(reply["link"]), reply["link"]))

    return Route(request_for(route.target, *switches), route.context, paint)


def request_for(target: str, *switches: str) -> Json:
    return {"target": target, "switches": dict.fromkeys(switches, True)}


def glsl_route(target: str, *switches: str) -> Route:
    return Route(request_for(target, *switches), partial(mesa.context, target), paint_by_mapped_names)


def shipped_route(*switches: str) -> Route:
    return Route(request_for("essl", "ship", *switches), partial(mesa.context, "essl"), paint_shipped, False)


def routes(hlsl_route: Path | None, deno: Path | None, vulkan_host: Path | None) -> dict[str, Route]:
    table = {
        "essl": glsl_route("essl"),
        "essl300": glsl_route("essl300"),
        "glsl330-workarounds": glsl_route("glsl330", "workarounds"),
        "essl-optimized": glsl_route("essl", "optimize"),
        "essl-minified": glsl_route("essl", "minify"),
        "glsl150-minified-optimized": glsl_route("glsl150", "minify", "optimize"),
        "shipped": shipped_route(),
        "shipped-optimized": shipped_route("optimize"),
    }
    if hlsl_route:
        to_glsl = host.Route(hlsl_route)
        table |= {"hlsl": bound_route(to_glsl), "hlsl-optimized": bound_route(to_glsl, "optimize"),
                  "lowered": bound_route(host.Route(Path("lowered")))}
    if deno:
        to_webgpu = host.Route(deno)
        table |= {"wgsl": bound_route(to_webgpu), "wgsl-optimized": bound_route(to_webgpu, "optimize")}
    if vulkan_host:
        to_vulkan = host.Route(vulkan_host)
        table |= {"spirv": bound_route(to_vulkan), "spirv-optimized": bound_route(to_vulkan, "optimize")}
    return table


def outcome(paint: Callable[[Json], Pixel], reply: Json) -> Pixel | str:
    try:
        return paint(reply) if reply["ok"] else refusal(reply)
    except (mesa.DriverError, ToolError) as error:
        return str(error)


def generated(print_programs: Path, first: int, count: int, *flags: str) -> list[Json]:
    lines = subprocess.check_output([print_programs, "--first", str(first), "--count", str(count), *flags])
    return [json.loads(line) for line in lines.splitlines()]


def checksums(glvet: Path, references: list[Json], is_desktop: bool) -> list[Pixel]:
    """What each source paints. Anything but a checksum is a fault of the generator's, and ends the run."""
    pixels = []
    with mesa.context("glsl120" if is_desktop else "essl"):
        for source, reply in zip(references, ask(glvet, references), strict=True):
            pixel = paint_as_page(source["vertex"], source["fragment"], reply["link"]) if reply["ok"] else []
            if not pixel or not all(number in range(4096) for number in pixel):
                sys.exit(f"the source of exact seed {source['id']} paints {pixel or refusal(reply)}")
            pixels.append(pixel)
    return pixels


def route_faults(glvet: Path, name: str, route: Route, programs: list[Json], wanted: list[Pixel]) -> Iterator[str]:
    replies = ask(glvet, (program | route.request for program in programs))
    with route.context():
        for reply, checksum in zip(replies, wanted, strict=True):
            if (painted := outcome(route.paint, reply)) != checksum:
                yield f"exact seed {reply['id']} paints {checksum}, and by {name}: {painted}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glvet", type=Path)
    parser.add_argument("print_programs", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many programs to run")
    parser.add_argument("--desktop", action="store_true", help="generate desktop GLSL")
    parser.add_argument("--hlsl-route", type=Path, help="the program built from hlsl/route.cpp; adds HLSL's routes")
    parser.add_argument("--deno", type=Path, help="adds WGSL's routes")
    parser.add_argument("--vulkan-host", type=Path, help="the library built from spirv/vulkan_host.cpp; adds SPIR-V's routes")
    parser.add_argument("--only", default="", metavar="REGEX", help="take the routes whose name matches")
    options = parser.parse_args()

    def programs(count: int, *flags: str) -> list[Json]:
        return generated(options.print_programs, options.first, count, *flags, *["--desktop"] * options.desktop)

    every_route = routes(options.hlsl_route, options.deno, options.vulkan_host)
    chosen = {name: route for name, route in every_route.items() if re.search(options.only, name)}
    # Validating a program is much quicker than running it.
    any_programs = [] if options.only else programs(10 * options.count)
    found = [f"seed {reply['id']} is refused: {refusal(reply)}"
             for reply in ask(options.glvet, any_programs) if not reply["ok"]]
    exact, references = programs(options.count, "--exact"), programs(options.count, "--reference")
    wanted = checksums(options.glvet, references, options.desktop)
    for name, route in chosen.items():
        found += route_faults(options.glvet, name, route, exact if route.has_workarounds else references, wanted)
    print(*found, f"{options.count} seeds, {len(chosen)} routes, {len(found)} failures", sep="\n")
    return 1 if found or not chosen else 0


if __name__ == "__main__":
    sys.exit(main())
