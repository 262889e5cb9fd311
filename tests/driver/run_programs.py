#!/usr/bin/env python3
"""Translates self-checking programs to every GLSL target, plain, optimised and with workarounds, and runs them on Mesa."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import mesa
from program_file import Draw, Json, Program, ask, read_program, refusal

HERE = Path(__file__).resolve().parent
TARGETS = ["essl", "essl300", *(f"glsl{n}" for n in (120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450))]
# The targets that are also run with each of these switches.
EXTRA_RUNS = {"workarounds": ["essl", "glsl120", "glsl150", "glsl410"], "optimize": ["essl", "glsl120", "glsl330"]}


def request_of(program: Program, target: str, extra: list[str]) -> Json:
    switches = dict.fromkeys(extra, True) | program.request.get("switches", {})
    return program.request | {"target": target, "switches": switches}


def block_bytes(block: Json, inputs: dict[str, list[float]]) -> bytes:
    data = bytearray(block["size"])
    for member in block["members"]:
        code, columns, rows = mesa.shape_of(member["type"])
        steps = (4, member["matrixStride"]) if member["rowMajor"] and columns > 1 else (member["matrixStride"], 4)
        for position, number in enumerate(inputs.get(member["name"], [])):
            element, component = divmod(position, columns * rows)
            column, row = divmod(component, rows)
            at = member["offset"] + element * member["arrayStride"] + column * steps[0] + row * steps[1]
            data[at:at + 4] = mesa.packed(code, [number])
    return bytes(data)


def bind(linked: mesa.LinkedProgram, link: Json, draw: Draw) -> None:
    members = [member for block in link["uniformBlocks"] for member in block["members"]]
    if unknown := draw.inputs.keys() - {v["name"] for v in link["attributes"] + link["uniforms"] + members}:
        raise mesa.DriverError(f"the reflection lacks {unknown}")
    for attribute in link["attributes"]:
        vertex = [*draw.inputs.get(attribute["name"], []), 0, 0, 0, 0][:4]
        linked.set_attribute(attribute["mappedName"], mesa.COVERING_TRIANGLE if attribute["name"] == "position" else vertex * 3)
    for uniform in link["uniforms"]:
        if numbers := draw.inputs.get(uniform["name"], uniform.get("initial")):
            linked.set_uniform(uniform["mappedName"], uniform["type"], numbers)
    for block in link["uniformBlocks"]:
        linked.set_block(block["mappedName"], block_bytes(block, draw.inputs))


def faults(program: Program, reply: Json) -> Iterator[str]:
    if not reply["ok"]:
        yield refusal(reply)
        return
    try:
        linked = mesa.LinkedProgram(reply["vertex"]["code"], reply["fragment"]["code"])
        for draw in program.draws:
            bind(linked, reply["link"], draw)
            values = linked.draw(len(draw.expected) // 4)
            if not draw.is_met_by(values):
                yield f"line {draw.line} expects {draw.expected}, and the driver gave {values}"
    except mesa.DriverError as error:
        yield str(error)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glvet", type=Path)
    parser.add_argument("files", nargs="*", type=Path, default=sorted((HERE / "programs").glob("*.glsl")))
    parser.add_argument("--target", action="append", choices=TARGETS)
    options = parser.parse_intermixed_args()

    programs = [read_program(path) for path in options.files]
    if idle := [program.path.name for program in programs if not program.draws and not program.golden]:
        parser.error(f"nothing is expected in {idle}")
    runs = failures = 0
    for target in options.target or TARGETS:
        chosen = [program for program in programs if target not in program.skipped]
        extras: list[list[str]] = [[], *([switch] for switch, targets in EXTRA_RUNS.items() if target in targets)]
        for extra in extras:
            requests = (request_of(program, target, extra) for program in chosen)
            with mesa.context(target):
                for program, reply in zip(chosen, ask(options.glvet, requests), strict=True):
                    runs += 1
                    for fault in faults(program, reply):
                        failures += 1
                        print(f"{program.path.name}, {' with '.join([target, *extra])}: {fault}")
    print(f"{runs} runs, {failures} failures")
    return 1 if failures or not runs else 0


if __name__ == "__main__":
    sys.exit(main())
