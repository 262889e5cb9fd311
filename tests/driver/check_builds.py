#!/usr/bin/env python3
"""Builds the programs of builds/, which do what only WebGL allows, for every GLSL target in Mesa and glslang."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import mesa
from program_file import Json, ask, read_program, refusal
from run_programs import HERE, TARGETS

# The switches, and the targets that are built with them.
RUNS: list[tuple[Json, list[str]]] = [
    ({}, TARGETS),
    ({"optimize": True}, ["essl", "glsl120", "glsl410"]),
    ({"minify": True}, ["essl", "glsl120", "glsl410"]),
]


def glslang_log(reply: Json) -> str:
    """Empty if the pair links."""
    with tempfile.TemporaryDirectory() as folder:
        paths = {stage: Path(folder, f"shader.{stage[:4]}") for stage in ("vertex", "fragment")}
        for stage, path in paths.items():
            path.write_text(reply[stage]["code"], encoding="ascii")
        done = subprocess.run(["glslangValidator", "-l", *paths.values()], capture_output=True, text=True, check=False)
    return f"glslang: {done.stdout}" if done.returncode else ""


def build_faults(reply: Json, asks_glslang: bool) -> Iterator[str]:
    if not reply["ok"]:
        yield refusal(reply)
        return
    try:
        mesa.LinkedProgram(reply["vertex"]["code"], reply["fragment"]["code"])
    except mesa.DriverError as error:
        yield f"Mesa: {error}"
    if asks_glslang and (log := glslang_log(reply)):
        yield log


def main() -> int:
    mesa.use_jit()
    programs = [read_program(path) for path in sorted((HERE / "builds").glob("*.glsl"))]
    found, builds = [], 0
    for switches, targets in RUNS:
        for target in targets:
            chosen = [program for program in programs if target not in program.skipped]
            replies = ask(Path(sys.argv[1]), (p.request | {"target": target, "switches": switches} for p in chosen))
            builds += len(chosen)
            with mesa.context(target):
                found += [f"{program.path.name}, {target} {switches}: {fault}"
                          for program, reply in zip(chosen, replies, strict=True)
                          for fault in build_faults(reply, target not in program.glslang_lacks)]
    print(*found, f"{builds} builds, {len(found)} failures", sep="\n")
    return 1 if found or not builds else 0


if __name__ == "__main__":
    sys.exit(main())
