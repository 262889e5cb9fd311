"""Turns the tests' shaders into seeds, so that a fuzzer starts from every diagnostic and pass that a test reaches.

    seeds_from_tests.py FUZZER FOLDER
"""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path += [str(TESTS / "driver"), str(TESTS / "shaders")]

from check_diagnostics import cases_of, request_for
from program_file import read_program

LONGEST = 4096
OPTION_SETS = 3


def programs() -> Iterator[tuple[str, str]]:
    for path in sorted(TESTS.glob("*/programs/*.glsl")):
        request = read_program(path).request
        yield request["vertex"], request["fragment"]


def shaders() -> Iterator[str]:
    for path in sorted(TESTS.glob("shaders/*.glsl")):
        for request in map(request_for, cases_of(path.read_text(encoding="utf-8"))):
            # The fuzzers take a shader that mentions gl_Position for a vertex shader.
            yield request["vertex"] + "// gl_Position\n" if "vertex" in request else request["fragment"]
    for path in sorted(TESTS.glob("passes/cases/*")):
        yield path.read_text(encoding="utf-8") + ("// gl_Position\n" if path.suffix == ".vert" else "")
    for pair in programs():
        yield from pair


def texts_for(fuzzer: str) -> set[str]:
    match fuzzer:
        case "analyze" | "preprocess" | "translate":
            return set(shaders())
        case "link":
            return {"//! fragment\n".join(pair) for pair in programs()}
        case "tree":
            return {path.read_text(encoding="utf-8") for path in TESTS.glob("passes/pairs/*.tree")}
    return set()


def write_seeds(fuzzer: str, folder: Path) -> None:
    """Each text as it is, and with bytes that choose other options."""
    folder.mkdir(parents=True, exist_ok=True)
    choices = random.Random(0)
    for number, text in enumerate(sorted(text for text in texts_for(fuzzer) if len(text) < LONGEST)):
        endings = [b"", *(b"//@" + choices.randbytes(24) for _ in range(OPTION_SETS))]
        for variant, ending in enumerate(endings):
            (folder / f"{number}-{variant}").write_bytes(text.encode() + ending)


if __name__ == "__main__":
    write_seeds(sys.argv[1], Path(sys.argv[2]))
