#!/usr/bin/env python3
"""Checks that generated programs are accepted, and that each exact one paints the same on Mesa in every variant."""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import mesa
from program_file import Draw, Json, ask, refusal
from run_programs import bind

# What is laid over each request. The first is the reference.
VARIANTS: list[Json] = [
    {"target": "essl", "switches": {"safety": False}},
    {"target": "essl300"},
    {"target": "glsl330", "switches": {"workarounds": True}},
    {"target": "essl", "switches": {"optimize": True}},
]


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


def paint(reply: Json) -> list[float] | str:
    if not reply["ok"]:
        return refusal(reply)
    try:
        linked = mesa.LinkedProgram(reply["vertex"]["code"], reply["fragment"]["code"])
        bind(linked, reply["link"], Draw(0, inputs_for(reply["link"]), []))
        return linked.draw(1)
    except mesa.DriverError as error:
        return str(error)


def faults(glvet: Path, any_programs: list[Json], exact_programs: list[Json]) -> Iterator[str]:
    for reply in ask(glvet, any_programs):
        if not reply["ok"]:
            yield f"seed {reply['id']} is refused: {refusal(reply)}"
    painted = []
    for variant in VARIANTS:
        with mesa.context(variant["target"]):
            painted.append([paint(reply) for reply in ask(glvet, (program | variant for program in exact_programs))])
    for program, reference, *others in zip(exact_programs, *painted, strict=True):
        is_checksum = not isinstance(reference, str) and all(number in range(4096) for number in reference)
        if not is_checksum or any(other != reference for other in others):
            yield f"exact seed {program['id']} paints {[reference, *others]}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glvet", type=Path)
    parser.add_argument("print_programs", type=Path)
    parser.add_argument("--first", default="0", help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many programs to run")
    options = parser.parse_args()

    def programs(count: int, *flags: str) -> list[Json]:
        command = [options.print_programs, "--first", options.first, "--count", str(count), *flags]
        return [json.loads(line) for line in subprocess.check_output(command).splitlines()]

    # Validating a program is much quicker than running it.
    found = list(faults(options.glvet, programs(10 * options.count), programs(options.count, "--exact")))
    print(*found, f"{options.count} seeds, {len(found)} failures", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
