#!/usr/bin/env python3
"""Compiles the shader files beside this script, and compares each diagnostic with the comment under its line.

    check_diagnostics.py GLVET [--update]      --update rewrites those comments; review the change as a diff

A file holds cases. Each starts with `//// SPEC STAGE [EXTENSION | LIMIT=N | OPTION=WORD]...: what it shows`.
The options are target, warnings and preset.
For inputs near a limit, `@repeat(N)text@end` stands for N copies of the text, where `@n` counts from 0 and `@m` from 1.
"""

from __future__ import annotations

import argparse
import difflib
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]
HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
EXPECTATION = re.compile(r"//( *\^~*|<) (error|warning|note)\[")


def expand(line: str) -> str:
    def copies(match: re.Match[str]) -> str:
        return "".join(match[2].replace("@n", str(n)).replace("@m", str(n + 1)) for n in range(int(match[1])))

    return re.sub(r"@repeat\((\d+)\)(.*?)@end", copies, line)


def cases_of(text: str) -> Iterator[list[str]]:
    """Each case's heading and source, without the expectations."""
    for case in re.split(r"(?m)^(?=//// )", text)[1:]:
        yield [line for line in case.splitlines() if not EXPECTATION.match(line)]


def request_for(case: list[str]) -> Json:
    spec, stage, *words = case[0].removeprefix("//// ").partition(":")[0].split()
    settings = dict(word.split("=") for word in words if "=" in word)
    return {"spec": spec, stage: "".join(expand(line) + "\n" for line in case[1:]),
            "extensions": [word for word in words if "=" not in word], "target": settings.pop("target", "none"),
            **{key: settings.pop(key) for key in ("warnings", "preset") if key in settings},
            "limits": {name: int(value) for name, value in settings.items()}}


def diagnostics_of(reply: Json) -> Iterator[tuple[int, Json]]:
    """Each with the line to write it under: a note with no place goes with its parent."""
    for diagnostic in (reply.get("vertex") or reply["fragment"])["diagnostics"]:
        for item in (diagnostic, *diagnostic.get("notes", [])):
            yield item.get("line", diagnostic.get("line", 0)), item


def annotate(case: list[str], reply: Json) -> str:
    lines = [line + "\n" for line in case]
    for number, item in diagnostics_of(reply):
        column = item.get("column", 0)
        marker = "<" if column < 3 or "@repeat" in case[number] else " " * (column - 3) + "^".ljust(item["length"], "~")
        lines[number] += f"//{marker} {item['severity']}[{item['name']}]: {item['message']}\n"
    return "".join(lines)


def untested(triggered: set[str]) -> list[str]:
    """The diagnostics that no shader here triggers and no other test names."""
    rows = [row for path in (ROOT / "tree" / "diagnostics").glob("*.def")
            for row in re.findall(r'(?m)^DIAGNOSTIC\((\w+),\s*\w+,\s*"([\w-]+)"', path.read_text(encoding="utf-8"))]
    words = {word for pattern in ("*.cpp", "*.py", "*.glsl", "*.tree", "verdicts.txt") for path in HERE.parent.rglob(pattern)
             if path.parent != HERE for word in re.findall(r"Diag::\w+|[\w-]+", path.read_text(encoding="utf-8"))}
    return [name for enumerator, name in rows if name not in triggered and not words & {name, f"Diag::{enumerator}"}]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("glvet")
    parser.add_argument("--update", action="store_true")
    args = parser.parse_args()

    failures: list[str] = []
    triggered: set[str] = set()
    for path in sorted(HERE.glob("*.glsl")):
        expected = path.read_text(encoding="utf-8")
        cases = list(cases_of(expected))
        output = subprocess.run([args.glvet, "batch"], check=True, stdout=subprocess.PIPE, text=True,
                                input="".join(json.dumps(request_for(case)) + "\n" for case in cases)).stdout
        replies = [json.loads(line) for line in output.splitlines()]
        triggered |= {item["name"] for reply in replies for _, item in diagnostics_of(reply)}
        actual = "".join(annotate(case, reply) for case, reply in zip(cases, replies, strict=True))
        if args.update:
            path.write_text(actual, encoding="utf-8")
        else:
            failures += difflib.unified_diff(expected.splitlines(), actual.splitlines(), path.name, "now", lineterm="")
    failures += [f"no test triggers the diagnostic {name}" for name in untested(triggered)]
    print("\n".join(failures))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
