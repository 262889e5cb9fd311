#!/usr/bin/env python3
"""Holds glvet and Mesa to the verdicts in verdicts.txt, and has Mesa build each accepted row's translations.

    verdicts.py GLVET
"""

from __future__ import annotations

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import mesa
from program_file import Json, ask, refusal
from verdict_rows import STAGES, Row, desktop_rows

GRANTED = ["WEBGL_clip_cull_distance", "NV_shader_noperspective_interpolation", "WEBGL_blend_func_extended"]
# The refusals that name what a target can't express.
EXCUSES = {"target-lacks", "target-older-than-source", "unusable-shader"}
VARIANTS: list[tuple[str, list[str]]] = [
    ("essl300", []), ("essl300", ["optimize", "minify"]), ("essl300", ["ship"]),
    ("essl300", ["optimize", "ship"]), ("glsl120", []), ("glsl130", ["workarounds"]), ("glsl150", ["minify"]),
    ("glsl330", ["optimize"])]


def driver_refusal(sources: dict[str, str]) -> str:
    try:
        if len(sources) == 2:
            mesa.LinkedProgram(sources["vertex"], sources["fragment"])
        else:
            mesa.compile_shader(*next(iter(sources.items())))
    except mesa.DriverError as error:
        return str(error)
    return ""


def request(sources: dict[str, str], **keys: object) -> Json:
    return {"spec": "desktop", "extensions": GRANTED, **sources, **keys}


def errors_of(reply: Json) -> set[str]:
    return {diagnostic["name"] for step in (*STAGES, "link") for diagnostic in reply.get(step, {}).get("diagnostics", [])
            if diagnostic["severity"] == "error"}


def verdict_faults(glvet: Path, rows: list[Row]) -> Iterator[tuple[Row, str]]:
    with mesa.context("glsl120"):
        for row, reply in zip(rows, ask(glvet, (request(row.sources) for row in rows)), strict=True):
            if reply["ok"] != row.accepted:
                yield row, f"glvet: {refusal(reply) or 'accepted'}"
            if not row.errors <= errors_of(reply):
                yield row, f"glvet: {errors_of(reply)} lacks {row.errors}"
            if bool(log := driver_refusal(row.sources)) == row.accepted_by_mesa:
                yield row, f"Mesa: {log or 'accepted'}"


def is_all_highp(code: str) -> bool:
    """Mesa computes in 32 bits whatever the precision, so only the text can show it."""
    stated = set(re.findall(r"precision highp (\w+);", code))
    unqualified = set(re.findall(r"(?<!highp )\b([iu]?sampler\w+) ", code))
    return unqualified <= stated and not re.search(r"\b(lowp|mediump)\b", code)


def translation_faults(glvet: Path, rows: list[Row], target: str, switches: list[str]) -> Iterator[tuple[Row, str]]:
    name = " ".join([target, *switches])
    replies = ask(glvet, (request(row.sources, target=target, switches=dict.fromkeys(switches, True)) for row in rows))
    translated = []
    for row, reply in zip(rows, replies, strict=True):
        if reply["ok"]:
            translated.append((row, {stage: reply[stage]["code"] for stage in row.sources}))
        elif not errors_of(reply) <= EXCUSES:
            yield row, f"{name}: {refusal(reply)}"
    with mesa.context(target):
        for row, code in translated:
            # Mesa's ES has these extensions under other names, or not at all.
            is_for_webgl = target == "essl300" and re.search("#extension GL_(ANGLE|NV)_", "".join(code.values()))
            if not is_for_webgl and (log := driver_refusal(code)):
                yield row, f"{name}: Mesa refuses the code: {log}"
    if target != "essl300":
        return
    again = ask(glvet, (request(code, spec="webgl2") for _, code in translated))
    for (row, code), reply in zip(translated, again, strict=True):
        if not reply["ok"]:
            yield row, f"{name}: the code is no WebGL 2: {refusal(reply)}"
        if not all(map(is_all_highp, code.values())):
            yield row, f"{name}: not all is highp"


def tree_faults(glvet: Path, rows: list[Row]) -> Iterator[tuple[Row, str]]:
    """A shader's tree as text reads back to the same attributes, uniforms and outputs."""
    def lists(reply: Json) -> list[object]:
        return [sorted((v["name"], v["type"], v["size"], v.get("initial")) for v in reply["link"][kind])
                for kind in ("attributes", "uniforms", "outputs")] if "link" in reply else []

    trees = []
    with tempfile.TemporaryDirectory() as folder:
        for row in rows:
            texts = {}
            for stage, source in row.sources.items():
                (path := Path(folder, f"shader.{stage[:4]}")).write_text(source, encoding="utf-8")
                texts[stage] = subprocess.run([glvet, "tree", "--spec", "desktop", path], capture_output=True, text=True,
                                              check=False).stdout
            trees.append(texts)
    direct = ask(glvet, (request(row.sources, target="glsl450") for row in rows))
    read = ask(glvet, (request(texts, target="glsl450", sourceForm="tree") for texts in trees))
    for row, before, after in zip(rows, direct, read, strict=True):
        if before["ok"] and (not after["ok"] or lists(before) != lists(after)):
            yield row, f"tree: {refusal(after) or 'the lists differ'}"


def main() -> int:
    glvet = Path(sys.argv[1])
    rows = list(desktop_rows())
    valid = [row for row in rows if row.accepted and row.accepted_by_mesa]
    faults = [*verdict_faults(glvet, rows),
              *tree_faults(glvet, [row for row in valid if "// in a tree" not in str(row.sources)]),
              *(fault for variant in VARIANTS for fault in translation_faults(glvet, valid, *variant))]
    for row, fault in faults:
        print(f"verdicts.txt:{row.line}: {fault.strip()}")
    print(f"{len(rows)} rows, {len(faults)} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
