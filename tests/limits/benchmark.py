#!/usr/bin/env python3
"""Prints the CPU time and the memory that the command takes for each hostile input, in the mode that is worst for it.

The exit status is 1 if one passes the bounds that docs/limits.md promises.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from shapes import ES300, HOSTILE, scaled_inputs

MOST_SECONDS, MOST_MIB = 2, 512
EVERY_SWITCH = "--enable workarounds --enable clamp-point-size --enable clamp-frag-depth --loop-budget 1000"
# VERTEX and FRAGMENT stand for the files. The first modes are the only ones that differ for a shader that is refused.
FRONT_END_MODES = {"check": "check --json VERTEX", "preprocess": "preprocess VERTEX"}
MODES = FRONT_END_MODES | {
    "reflect": "reflect --json VERTEX",
    "tree": "tree VERTEX",
    "essl": "translate --json --to essl VERTEX FRAGMENT",
    "glsl150": f"translate --json --to glsl150 {EVERY_SWITCH} VERTEX FRAGMENT",
    "hlsl": f"translate --json --to hlsl {EVERY_SWITCH} VERTEX FRAGMENT",
    "spirv": f"translate --json --to spirv {EVERY_SWITCH} VERTEX FRAGMENT",
    "minify": "translate --json --to essl -O --minify VERTEX FRAGMENT",
    "ship": "translate --json --to essl -O --ship VERTEX FRAGMENT",
}


class Cost(NamedTuple):
    seconds: float
    mib: int
    mode: str
    status: int


def measure(glvet: str, mode: str, folder: Path) -> Cost:
    """GNU time starts the command, since a child of this process would inherit its peak memory."""
    files = {"VERTEX": str(folder / "a.vert"), "FRAGMENT": str(folder / "a.frag")}
    command = [glvet, *(files.get(word, word) for word in MODES[mode].split()), "--no-sandbox"]
    status = subprocess.run(["time", "-q", "-f", "%U %S %M", "-o", folder / "cost", "prlimit", f"--cpu={3 * MOST_SECONDS}", *command],
                            check=False,
                            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode
    user, system, kib = (folder / "cost").read_text().split()
    return Cost(float(user) + float(system), int(kib) >> 10, mode, status)


def fragment_for(vertex: str, is_hostile: bool) -> str:
    version = ES300 if vertex.startswith(ES300) else ""
    if not is_hostile:
        return version + "void main() {}"
    text = re.sub(r"(?m)(^|(?<=;)|(?<=M0 ))out ", "in ", vertex.removeprefix(version))
    text = text.replace("gl_Position", "color" if version else "gl_FragColor").replace("gl_PointSize", "x")
    text = text.replace("VertexBlock", "FragmentBlock")
    return f"{version}precision highp float; precision highp int; {'out vec4 color;' if version else ''}\n{text}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("glvet")
    parser.add_argument("--only", default="", help="a pattern for the inputs' names")
    parser.add_argument("--mode", action="append", choices=MODES, help="all by default")
    parser.add_argument("--both", action="store_true", help="make the fragment shader of a pair hostile too")
    options = parser.parse_args()
    inputs = {name: hostile.source for name, hostile in HOSTILE.items()} | scaled_inputs()

    failures = 0
    print(f"{'input':42}{'s':>6} {'in':11}{'MiB':>5} in")
    for name in filter(re.compile(options.only).search, inputs):
        source = inputs[name]()
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            (folder / "a.vert").write_text(source, encoding="latin-1")
            (folder / "a.frag").write_text(fragment_for(source, options.both), encoding="latin-1")
            costs = [measure(options.glvet, mode, folder) for mode in FRONT_END_MODES]
            if costs[0].status == 0:
                costs += [measure(options.glvet, mode, folder) for mode in options.mode or MODES
                          if mode not in FRONT_END_MODES]
        slowest, largest = max(costs), max(costs, key=lambda cost: cost.mib)
        faults = [cost for cost in costs if cost.seconds > MOST_SECONDS or cost.mib > MOST_MIB or cost.status > 1]
        failures += len(faults)
        print(f"{name:42}{slowest.seconds:6.2f} {slowest.mode:11}{largest.mib:5} {largest.mode:11}",
              *(f"FAILS {cost.mode}: {cost.seconds:.1f} s, {cost.mib} MiB, status {cost.status};" for cost in faults),
              flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
