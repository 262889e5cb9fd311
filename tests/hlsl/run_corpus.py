#!/usr/bin/env python3
"""Runs the HLSL of a corpus on Mesa: a case with `values` must paint white, and one with `renders` its GLSL's image."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from pathlib import Path

from cases import Translator, add_choices, chosen, report, valid_programs
from host import Pipeline, Route, direct3d
from images import compare_images
from mesa import DriverError
from program_file import Json, refusal
from scene import QUAD, Scene
from shader_tool import ToolError


def check_values(route: Route, case: Json, reply: Json) -> str:
    values = case["values"]
    with direct3d():
        pipeline = Pipeline(route, reply)
        for number, run in enumerate(values["runs"]):
            scene = Scene(2, attributes={name: [numbers] * 4 for name, numbers in run.get("attributes", {}).items()})
            scene.attributes[values["position"]] = list(QUAD)
            for name, numbers in run.get("uniforms", {}).items():
                scene.uniforms[name] = scene.uniforms[f"{name}[0]"] = numbers
            if not all(value > 0.998 for at, value in enumerate(pipeline.draw(scene)) if at % 4 != 3):
                raise DriverError(f"run {number} is not white")
    return "right values"


def check_image(route: Route, case: Json, reply: Json) -> str:
    # Where neighbouring pixels take different paths, a lookup's level is undefined, and here each level is other noise.
    # A program that packs a float into colours shows its last bit, which GLSL leaves open.
    for mipmaps, allow_rounding, caveat in ((True, False, ""), (False, False, " only without mipmaps"),
                                            (True, True, " only where rounding does not decide")):
        different, count, is_varied = compare_images(route, case, reply, mipmaps, allow_rounding)
        if different <= count // 50:  # Rounding can move an edge, or a threshold, by a pixel.
            return f"same {'image' if is_varied else 'plain image'}{caveat}"
    raise DriverError(f"{different} of {count} channels differ")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glvet", type=Path)
    parser.add_argument("route", type=Path, help="the program built from route.cpp")
    add_choices(parser)
    parser.add_argument("-O", dest="flags", action="store_const", const=["-O"], default=[], help="optimise")
    options = parser.parse_intermixed_args()

    translator, route, counts = Translator(options.glvet, *options.flags), Route(options.route), Counter[str]()
    cases = (case for path in options.files for case in valid_programs(path) if "values" in case or case.get("renders"))
    for case in chosen(options, cases):
        reply = translator.translate(case)
        try:
            if not reply["ok"]:
                raise ToolError(refusal(reply))
            counts[(check_values if "values" in case else check_image)(route, case, reply)] += 1
        except (DriverError, ToolError) as error:
            counts["failures"] += 1
            report(case["id"], error)
    print(", ".join(f"{name}: {count}" for name, count in counts.items()))
    return 1 if counts["failures"] or not counts else 0


if __name__ == "__main__":
    sys.exit(main())
