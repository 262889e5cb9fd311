"""Reads verdicts.txt."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

STAGES = ("vertex", "fragment")


@dataclass
class Row:
    line: int
    accepted: bool
    accepted_by_mesa: bool
    sources: dict[str, str]
    errors: set[str]


def desktop_rows() -> Iterator[Row]:
    path = Path(__file__).with_name("verdicts.txt")
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not line or line.startswith("#"):
            continue
        verdict, version, stage, text = line.split(" ", 3)
        if stage != "l" and "main{" not in text:
            text += r"\nmain{}"
        text = text.replace(r"\n", "\n").replace("main{", "void main() {").replace("POS", "gl_Position = vec4(0);")
        stages = {"v": STAGES[:1], "f": STAGES[1:], "l": STAGES}[stage]
        sources = {name: f"#version {version.replace('c', ' compatibility')}\n{part}\n"
                   for name, part in zip(stages, text.split(" <> "), strict=True)}
        yield Row(number, verdict[0] == "+", verdict in ("+", "-!"), sources, set(re.findall(r"// ([\w-]+)$", line)))
