#!/usr/bin/env python3
"""Measures what -O and --minify do to a corpus of programs: the code's size, glvet's time and Mesa's build time.

Sizes are sums over the shaders, each gzipped alone. Times are CPU seconds, the least of several rounds: glvet's for
`glvet batch --no-sandbox` with its JSON, and Mesa's to compile and link each program with its cache off.
"""

from __future__ import annotations

import argparse
import gzip
import json
import resource
import subprocess
import time
from pathlib import Path

import mesa
from program_file import Json

VARIANTS: list[list[str]] = [[], ["-O"], ["--minify"], ["-O", "--minify"]]
REQUEST_KEYS = ("spec", "extensions", "vertex", "fragment", "transformFeedback")
STAGES = ("vertex", "fragment")


def read_programs(path: Path) -> list[Json]:
    """The pairs that link. A corpus keeps the limits that its cases share in limits.json, beside them."""
    limits_file = path.with_name("limits.json")
    limits = json.loads(limits_file.read_text(encoding="utf-8")) if limits_file.exists() else {}
    with gzip.open(path, "rt", encoding="utf-8") if path.suffix == ".gz" else path.open(encoding="utf-8") as lines:
        cases = [case for case in map(json.loads, lines) if case["expect"].get("link") and "beyondDriver" not in case]
    return [{key: case[key] for key in REQUEST_KEYS if key in case} | {"limits": limits} for case in cases]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def translate(command: list[str], requests: str) -> tuple[float, list[Json]]:
    start = children_seconds()
    replies = subprocess.run(command, input=requests, stdout=subprocess.PIPE, text=True, check=True).stdout
    return children_seconds() - start, [json.loads(line) for line in replies.splitlines()]


def build_seconds(target: str, replies: list[Json]) -> float:
    with mesa.context(target):
        start = time.process_time()
        for reply in replies:
            mesa.LinkedProgram(reply["vertex"]["code"], reply["fragment"]["code"])
        return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("glvet")
    parser.add_argument("corpus", type=Path, help=".jsonl or .jsonl.gz")
    parser.add_argument("--target", default="essl")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--build-every", type=int, default=5, metavar="N", help="have Mesa build every Nth program")
    options = parser.parse_args()

    programs = read_programs(options.corpus)
    requests = "".join(json.dumps(program) + "\n" for program in programs)
    print(f"{len(programs)} programs to {options.target}; Mesa builds {len(programs[::options.build_every])} of them\n")
    print("| Options | Bytes | Gzipped | glvet, s | Mesa, s |\n|---|--:|--:|--:|--:|")
    for flags in VARIANTS:
        command = [options.glvet, "batch", "--no-sandbox", "--to", options.target, *flags]
        seconds, replies = min((translate(command, requests) for _ in range(options.rounds)), key=lambda run: run[0])
        shaders = [reply[stage]["code"].encode() for reply in replies for stage in STAGES]
        packed = sum(len(gzip.compress(shader)) for shader in shaders)
        building = min(build_seconds(options.target, replies[::options.build_every]) for _ in range(options.rounds))
        print(f"| {' '.join(flags) or 'none'} | {sum(map(len, shaders)):,} | {packed:,} | {seconds:.2f} | {building:.2f} |",
              flush=True)


if __name__ == "__main__":
    main()
