"""Reads the programs of corpus files and of the project's own tests, and has `glvet batch` translate them to HLSL."""

from __future__ import annotations

import argparse
import gzip
import json
import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

from program_file import Json, read_program

TESTS = Path(__file__).resolve().parent.parent
OWN_PROGRAMS = sorted(TESTS.glob("*/programs/*.glsl"))
STAGES = ("vertex", "fragment")
# What a case has beside its request.
CORPUS_KEYS = {"expect", "active", "values", "renders", "note", "beyondDriver", "beyondEssl", "version", "test"}


class Translator:
    def __init__(self, glvet: Path, *flags: str) -> None:
        self.process = subprocess.Popen([glvet, "batch", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def translate(self, case: Json, target: str = "hlsl") -> Json:
        assert self.process.stdin and self.process.stdout
        request = {key: value for key, value in case.items() if key not in CORPUS_KEYS}
        print(json.dumps(request | {"target": target}), file=self.process.stdin, flush=True)
        reply: Json = json.loads(self.process.stdout.readline())
        return reply


def valid_programs(path: Path) -> Iterator[Json]:
    """Lone shaders too. A corpus keeps the limits that its cases share in limits.json, beside them."""
    if path.suffix == ".glsl":
        yield read_program(path).request | {"id": path.name}
        return
    limits_file = path.with_name("limits.json")
    limits = json.loads(limits_file.read_text(encoding="utf-8")) if limits_file.exists() else {}
    with gzip.open(path, "rt", encoding="utf-8") if path.suffix == ".gz" else path.open(encoding="utf-8") as lines:
        for case in map(json.loads, lines):
            is_judged = "link" in case["expect"] or not all(stage in case for stage in STAGES)
            if is_judged and all(case["expect"].values()) and not case.get("incomplete"):
                yield case | {"limits": limits | case.get("limits", {})}


def add_choices(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--only", default="", metavar="REGEX", help="take the cases whose id matches")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth case")


def chosen(options: argparse.Namespace, cases: Iterable[Json]) -> Iterator[Json]:
    matching = (case for case in cases if re.search(options.only, case["id"]))
    return (case for number, case in enumerate(matching) if number % options.every == 0)


def report(name: str, fault: object) -> None:
    print(f"{name}: {' '.join(str(fault).split())[:400]}", flush=True)
