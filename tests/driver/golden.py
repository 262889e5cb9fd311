#!/usr/bin/env python3
"""Compares the code for the programs that have a `//! golden` line with the files in golden/."""

from __future__ import annotations

import argparse
import difflib
import sys
from pathlib import Path

from program_file import Json, ask, read_program, refusal

HERE = Path(__file__).resolve().parent


def text_of(reply: Json) -> str:
    if not reply["ok"]:
        return refusal(reply)
    return "\n".join(f"//! {stage}\n{reply[stage]['code']}" for stage in ("vertex", "fragment"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glvet", type=Path)
    parser.add_argument("--update", action="store_true", help="rewrite the files")
    options = parser.parse_args()

    programs = map(read_program, sorted((HERE / "programs").glob("*.glsl")))
    requests = {HERE / "golden" / f"{program.path.stem}.{target}.txt": program.request | {"target": target}
                for program in programs for target in program.golden}
    actual = dict(zip(requests, map(text_of, ask(options.glvet, requests.values())), strict=True))
    stored = {path: path.read_text(encoding="utf-8") for path in (HERE / "golden").glob("*.txt")}
    changed = sorted(path for path in actual.keys() | stored.keys() if actual.get(path) != stored.get(path))
    for path in changed:
        if not options.update:
            before, after = (texts.get(path, "").splitlines(keepends=True) for texts in (stored, actual))
            sys.stdout.writelines(difflib.unified_diff(before, after, str(path), "now"))
        elif path in actual:
            path.write_text(actual[path], encoding="utf-8")
        else:
            path.unlink()
    print(f"{len(actual)} files, {len(changed)} changed")
    return 1 if changed and not options.update else 0


if __name__ == "__main__":
    sys.exit(main())
