#!/usr/bin/env python3
"""Has naga validate the WGSL of a corpus. Unlike Chromium's compiler, it takes no extension of the language unasked."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from pathlib import Path

from cases import STAGES, Translator, add_choices, chosen, report, valid_programs
from mesa import DriverError
from program_file import refusal
from webgpu import Device


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glvet", type=Path)
    parser.add_argument("deno", type=Path)
    parser.add_argument("-O", dest="flags", action="store_const", const=["-O"], default=[], help="optimise")
    add_choices(parser)
    options = parser.parse_args()

    translator, device, counts = Translator(options.glvet, *options.flags), Device(options.deno), Counter[str]()
    seen: set[str] = set()
    for case in chosen(options, (case for path in options.files for case in valid_programs(path))):
        reply = translator.translate(case, "wgsl")
        try:
            if not reply["ok"]:
                steps = [reply[step] for step in (*STAGES, "link") if step in reply]
                if not any(found["name"].startswith("wgsl-") for step in steps for found in step["diagnostics"]):
                    raise DriverError(refusal(reply))
                counts["refused"] += 1
                continue
            fresh = {stage: reply[stage] for stage in STAGES if stage in reply and reply[stage]["code"] not in seen}
            if fresh:
                device.ask(fresh, {})
            seen.update(step["code"] for step in fresh.values())
            counts["passed"] += 1
        except DriverError as error:
            counts["failed"] += 1
            report(case["id"], error)
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['refused']} refused")
    return 1 if counts["failed"] or not counts["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
