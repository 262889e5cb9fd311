#!/usr/bin/env python3
"""Prints the CPU time and the memory that hostile input takes, and how time grows from 1,000 of a thing to 10,000."""

from __future__ import annotations

import argparse
import multiprocessing
import re
import resource

from library import SETUPS, Library, Outcome, Setup
from shapes import DEEP, HOSTILE, LONG


def measure(path: str, source: str, setup: Setup) -> tuple[float, int, Outcome]:
    outcome = Library(path).build(source, setup)
    return outcome.seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10, outcome


def print_hostile(path: str, name: str, source: str) -> None:
    """Each run has a process of its own, whose peak includes Python's and the copies of the source."""
    runs = []
    for setup in SETUPS:
        with multiprocessing.get_context("fork").Pool(1) as process:
            runs.append((*process.apply(measure, (path, source, setup)), setup))
    seconds, _, outcome, setup = max(runs, key=lambda run: run[0])
    print(f"{name:34}{seconds:7.2f}{max(run[1] for run in runs):7}{max(run[2].log_bytes for run in runs):9}  "
          f"{setup!s:13}{''.join(outcome.errors[:1]) or 'valid'}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="libglvet.so")
    parser.add_argument("--only", default="", help="a pattern for the inputs' names")
    options = parser.parse_args()
    is_chosen = re.compile(options.only).search

    print(f"{'hostile input':34}{'s':>7}{'MiB':>7}{'log':>9}  {'slowest':13}verdict")
    for name in filter(is_chosen, HOSTILE):
        print_hostile(options.library, name, HOSTILE[name].source())
    for name in filter(is_chosen, DEEP):
        print_hostile(options.library, f"100,000 {name}", DEEP[name](100_000))

    library = Library(options.library)
    print(f"\n{'ms for 1,000 / for 10,000':26}" + "".join(f"{setup!s:>15}" for setup in SETUPS))
    for name in filter(is_chosen, LONG):
        sources = LONG[name](1000), LONG[name](10_000)
        times = [[min(library.build(source, setup).seconds for _ in range(3)) * 1000 for source in sources]
                 for setup in SETUPS]
        print(f"{name:26}" + "".join(f"{short:8.1f} /{long:5.0f}" for short, long in times), flush=True)


if __name__ == "__main__":
    main()
