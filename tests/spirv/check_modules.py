#!/usr/bin/env python3
"""Has spirv-val validate the SPIR-V of a corpus, and SPIRV-Cross take it on to Metal. With no file, it takes the
project's own programs."""

from __future__ import annotations

import argparse
import subprocess
import sys
from collections import Counter
from pathlib import Path

from cases import OWN_PROGRAMS, STAGES, Translator, add_choices, chosen, report, valid_programs
from program_file import refusal
from vulkan import invalidity, module_of

TO_METAL = ["spirv-cross", "--msl", "--msl-version", "20300", "-"]


def metal_fault(module: bytes) -> str:
    result = subprocess.run(TO_METAL, input=module, capture_output=True, check=False)
    return "" if result.returncode == 0 and b" main0(" in result.stdout else f"SPIRV-Cross: {result.stderr.decode()}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glvet", type=Path)
    add_choices(parser)
    options = parser.parse_args(sys.argv[1:] + ([] if sys.argv[2:] else list(map(str, OWN_PROGRAMS))))

    translator, counts = Translator(options.glvet), Counter[str]()
    seen: set[bytes] = set()
    for case in chosen(options, (case for path in options.files for case in valid_programs(path))):
        reply = translator.translate(case, "spirv")
        modules = {module_of(reply[stage]) for stage in STAGES if stage in reply} if reply["ok"] else set()
        faults = [invalidity(module) or metal_fault(module) for module in modules - seen] if reply["ok"] else [refusal(reply)]
        seen |= modules
        counts["failed" if any(faults) else "passed"] += 1
        for fault in filter(None, faults):
            report(case["id"], fault)
    print(f"{counts['passed']} passed, {counts['failed']} failed; {len(seen)} distinct modules")
    return 1 if counts["failed"] or not counts["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
