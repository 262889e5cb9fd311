"""Reads the programs in programs/, and has `glvet batch` translate them.

A file is a fragment shader with `//!` lines, which are taken out:

    //! vertex                        the text below is the vertex shader; without one, a plain one is supplied
    //! fragment                      the text below is the fragment shader
    //! request {"limits": {...}}     more keys for the batch request
    //! skip glsl120 essl             targets to leave out; ES 3.00 leaves out those below glsl150 by itself
    //! glslang-lacks essl            targets for which glslang lacks an extension that the code needs
    //! golden essl glsl330           targets whose code must equal golden/NAME.TARGET.txt
    //! set NAME 1 2 3                a uniform, array, block member or attribute, named as the reflection does;
                                      a sampler takes the colour of its one texel
    //! expect 0 0.5 0 1              draws one pixel with what is set so far: four floats for each draw buffer

The attribute `position` is a triangle that covers the pixel. A buffer that is not written holds -1.
"""

from __future__ import annotations

import json
import math
import re
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]

PLAIN_VERTEX_SHADER = "{} vec4 position;\nvoid main() {{ gl_Position = position; }}\n"
ES300 = "#version 300 es\n"


@dataclass
class Draw:
    line: int
    inputs: dict[str, list[float]]
    expected: list[float]

    def is_met_by(self, values: Sequence[float]) -> bool:
        return all(math.isclose(a, b, rel_tol=1e-5, abs_tol=1e-5) for a, b in zip(values, self.expected, strict=True))


@dataclass
class Program:
    path: Path
    request: Json = field(default_factory=dict)  # all but the target
    skipped: set[str] = field(default_factory=set)
    glslang_lacks: set[str] = field(default_factory=set)
    golden: list[str] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)


def request_for(sources: dict[str, str]) -> Json:
    """Grants every extension that the text asks for."""
    text = "".join(sources.values())
    renamed = {"EXT_draw_buffers": "WEBGL_draw_buffers", "EXT_blend_func_extended": "WEBGL_blend_func_extended"}
    extensions = [renamed.get(name, name.replace("ANGLE_", "WEBGL_")) for name in re.findall(r"#extension GL_(\w+)", text)]
    return {"spec": "webgl2" if text.startswith(ES300) else "webgl1", "extensions": extensions, **sources}


def read_program(path: Path) -> Program:
    program = Program(path)
    sources = {"vertex": "", "fragment": ""}
    stage = "fragment"
    inputs: dict[str, list[float]] = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        match line.split():
            case ["//!", "vertex" | "fragment" as name]:
                stage = name
            case ["//!", "request", *_]:
                program.request |= json.loads(line.partition("request")[2])
            case ["//!", "skip", *targets]:
                program.skipped.update(targets)
            case ["//!", "glslang-lacks", *targets]:
                program.glslang_lacks.update(targets)
            case ["//!", "golden", *targets]:
                program.golden += targets
            case ["//!", "set", name, *numbers]:
                inputs[name] = [float(n) for n in numbers]
            case ["//!", "expect", *numbers]:
                program.draws.append(Draw(number, dict(inputs), [float(n) for n in numbers]))
            case ["//!", *_]:
                raise ValueError(f"{path}:{number}: unknown directive")
            case _:
                sources[stage] += line + "\n"

    # Nothing may stand before `#version`, but a file may open with a comment.
    sources = {name: text[max(text.find(ES300), 0):] for name, text in sources.items()}
    is_es300 = sources["fragment"].startswith(ES300)
    if "main" not in sources["vertex"]:
        sources["vertex"] = PLAIN_VERTEX_SHADER.format(f"{ES300}in" if is_es300 else "attribute")
    if is_es300:
        program.skipped.update(["glsl120", "glsl130", "glsl140"])
    program.request = request_for(sources) | program.request
    return program


def ask(glvet: Path, requests: Iterable[Json]) -> list[Json]:
    text = "".join(json.dumps(request) + "\n" for request in requests)
    replies = subprocess.run([glvet, "batch"], input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [json.loads(line) for line in replies.splitlines()]


def refusal(reply: Json) -> str:
    return str(reply.get("error") or "".join(reply[step]["log"] for step in ("vertex", "fragment", "link") if step in reply))
