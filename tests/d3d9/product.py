"""The command under test, which the environment's GLVET names."""

from __future__ import annotations

import atexit
import base64
import json
import os
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

from assembler import assemble

Json = dict[str, Any]
GLVET = os.path.abspath(os.environ["GLVET"])


@cache
def server() -> subprocess.Popen[str]:
    process = subprocess.Popen([GLVET, "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    atexit.register(process.communicate)
    return process


def ask(**request: object) -> Json:
    """Bytes go as base64."""
    encoded = {key: base64.b64encode(value).decode() if isinstance(value, bytes) else value for key, value in request.items()}
    process = server()
    assert process.stdin and process.stdout
    print(json.dumps({"spec": "d3d9"} | encoded), file=process.stdin, flush=True)
    reply: Json = json.loads(process.stdout.readline())
    return reply


def stage_of(assembly: str) -> str:
    return "vertex" if assembly.strip().startswith("vs") else "fragment"


def translate(*shaders: str, **options: object) -> Json:
    return ask(**{stage_of(text): assemble(text) for text in shaders}, **options)


def names_in(step: Json) -> list[str]:
    return [diagnostic["name"] for diagnostic in step["diagnostics"]]


def command(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([GLVET, *arguments], cwd=folder, capture_output=True, encoding="utf-8", check=False)
