#!/usr/bin/env python3
"""Runs programs on Mesa with a check round each range that the analysis proves, and again with the ranges spoiled."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import mesa
from cases import OWN_PROGRAMS
from generated_programs import generated, inputs_for
from integer_programs import integer_program
from program_file import Draw, Json, Program, ask, read_program
from run_programs import bind

UNDERSTOOD_KEYS = {"spec", "extensions", "limits", "vertex", "fragment"}  # by add_range_checks


def exact_programs(glvet: Path, print_programs: Path, first: int, count: int) -> Iterator[Program]:
    sources = generated(print_programs, first, count, "--reference")
    for source, reply in zip(sources, ask(glvet, sources), strict=True):
        yield Program(Path(f"exact seed {source['id']}"), source, draws=[Draw(0, inputs_for(reply["link"]), [0] * 4)])


def with_checks(glvet: Path, command: list[str | Path], programs: list[Program]) -> list[Json]:
    """The replies of `glvet batch`, with the checked code in place of theirs."""
    requests = [program.request | {"target": "essl"} for program in programs]
    lines = subprocess.check_output(command, input="".join(json.dumps(r) + "\n" for r in requests), text=True)
    return [reply | json.loads(line) for reply, line in zip(ask(glvet, requests), lines.splitlines(), strict=True)]


def leaves_a_range(program: Program, reply: Json) -> bool:
    """A failed check leaves the pixel undrawn."""
    linked = mesa.LinkedProgram(reply["vertex"]["code"], reply["fragment"]["code"])
    for draw in program.draws:
        bind(linked, reply["link"], draw)
        values = linked.draw(len(draw.expected) // 4)
        if set(values) == set(mesa.UNWRITTEN) and not draw.is_met_by(values):
            return True
    return False


def failures(programs: list[Program], replies: list[Json]) -> list[str]:
    with mesa.context("essl"):
        return [f"{program.path.name}: a value is outside its proved range"
                for program, reply in zip(programs, replies, strict=True) if leaves_a_range(program, reply)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glvet", type=Path)
    parser.add_argument("print_programs", type=Path)
    parser.add_argument("add_range_checks", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20, help="how many programs of each generator to run")
    options = parser.parse_args()

    mesa.use_jit()
    own = [program for program in map(read_program, OWN_PROGRAMS)
           if program.draws and "essl" not in program.skipped and program.request.keys() <= UNDERSTOOD_KEYS
           and program.request.get("spec") != "desktop"]  # whose stages only a link makes fit
    integers = [integer_program(seed) for seed in range(options.first, options.first + options.count)]
    programs = [*own, *exact_programs(options.glvet, options.print_programs, options.first, options.count), *integers]
    replies = with_checks(options.glvet, [options.add_range_checks], programs)
    found = failures(programs, replies)

    sample = integers[:10]
    for end in ("low", "high"):
        noticed = failures(sample, with_checks(options.glvet, [options.add_range_checks, end], sample))
        if len(noticed) < len(sample) / 2:
            found.append(f"too few programs notice ranges that are spoiled at the {end} end: {noticed}")
    checks = sum(reply["checks"] for reply in replies)
    print(*found, f"{len(programs)} programs, {checks} ranges, {len(found)} failures", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
