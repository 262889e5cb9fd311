"""Turns the tests' shaders into seeds, so that a fuzzer starts from every diagnostic and pass that a test reaches.

    seeds_from_tests.py FUZZER FOLDER
"""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path += [str(TESTS / "driver"), str(TESTS / "shaders"), str(TESTS / "desktop")]

from check_diagnostics import cases_of, request_for
from program_file import read_program
from verdict_rows import desktop_rows

LONGEST = 4096
OPTION_SETS = 3


def programs() -> Iterator[tuple[str, str]]:
    for path in sorted(TESTS.glob("*/programs/*.glsl")):
        request = read_program(path).request
        # The fuzzers know a desktop shader with no `#version` by this comment.
        mark = "// desktop\n" if request["spec"] == "desktop" else ""
        yield request["vertex"] + mark, request["fragment"] + mark


def shaders() -> Iterator[str]:
    for path in sorted(TESTS.glob("shaders/*.glsl")):
        for request in map(request_for, cases_of(path.read_text(encoding="utf-8"))):
            # The fuzzers take a shader that mentions gl_Position for a vertex shader.
            yield request["vertex"] + "// gl_Position\n" if "vertex" in request else request["fragment"]
    for path in sorted(TESTS.glob("passes/cases/*")):
        yield path.read_text(encoding="utf-8") + ("// gl_Position\n" if path.suffix == ".vert" else "")
    for pair in programs():
        yield from pair
    for row in desktop_rows():
        yield from (text + "// gl_Position\n" * (stage == "vertex") for stage, text in row.sources.items())


def texts_for(fuzzer: str) -> set[str]:
    match fuzzer:
        case "analyze" | "preprocess" | "translate":
            return set(shaders())
        case "link":
            desktop_pairs = (tuple(row.sources.values()) for row in desktop_rows() if len(row.sources) == 2)
            return {"//! fragment\n".join(pair) for pair in (*programs(), *desktop_pairs)}
        case "tree":
            return {path.read_text(encoding="utf-8") for path in TESTS.glob("passes/pairs/*.tree")}
    return set()


def write_seeds(fuzzer: str, folder: Path, option_sets: int = OPTION_SETS) -> None:
    """Each text as it is, and with bytes that choose other options."""
    folder.mkdir(parents=True, exist_ok=True)
    choices = random.Random(0)
    for number, text in enumerate(sorted(text for text in texts_for(fuzzer) if len(text) < LONGEST)):
        endings = [b"", *(b"//@" + choices.randbytes(24) for _ in range(option_sets))]
        for variant, ending in enumerate(endings):
            (folder / f"{number}-{variant}").write_bytes(text.encode() + ending)


if __name__ == "__main__":
    write_seeds(sys.argv[1], Path(sys.argv[2]))
