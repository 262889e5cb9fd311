#!/usr/bin/env python3
"""Checks on Mesa what needs a depth test or multisampling to show: added depth and mask writes, and centroids."""

from __future__ import annotations

import ctypes
import itertools
import sys
from collections.abc import Iterator
from pathlib import Path

import mesa
from mesa import gl, packed
from program_file import ES300, PLAIN_VERTEX_SHADER, Json, ask, refusal, request_for

RENDERBUFFER, DEPTH_ATTACHMENT, DEPTH_TEST, DEPTH_COMPONENT24, RGBA8 = 0x8D41, 0x8D00, 0x0B71, 0x81A6, 0x8058
READ_FRAMEBUFFER, COLOR_BIT, COLOR, DEPTH, UNSIGNED_BYTE = 0x8CA8, 0x4000, 0x1800, 0x1801, 0x1401
RED, UNDRAWN = [1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]
FAR_TRIANGLE = (-1, -1, 0.5, 1, 3, -1, 0.5, 1, -1, 3, 0.5, 1)  # at depth 0.75
VERTEX = PLAIN_VERTEX_SHADER.format(f"{ES300}in")
SWITCHES: list[Json] = [{}, {"optimize": True}]

# In these bodies `R` is an output and `W` assigns it, as does `write()`. No assignment ever runs.
# Chromium draws the first list as if the output were not mentioned, and gives the second list zero.
IDLE_BODIES = ["", "R;", "float x = float(R);", "if (false) W;", "if (false) write();", "return; W;",
               "if (never) { discard; W; }", "false ? write() : true;", "switch (1) { case 0: W; }"]
ZEROING_BODIES = ["if (never) W;", "bool b = false; if (b) W;", "while (false) W;", "if (never) set(R);"]
# Chromium gives these zero too, but they assign nothing, so GLSL leaves the rasteriser's value in force.
READING_BODIES = ["color.g = float(R);", "if (false) W; color.g = float(R);"]


def linked_with(reply: Json, vertices: mesa.Numbers) -> mesa.LinkedProgram:
    if not reply["ok"]:
        raise mesa.DriverError(refusal(reply))
    linked = mesa.LinkedProgram(reply["vertex"]["code"], reply["fragment"]["code"])
    linked.set_attribute(reply["link"]["attributes"][0]["mappedName"], vertices)
    return linked


def framebuffer(samples: int) -> int:
    gl("BindFramebuffer", mesa.FRAMEBUFFER, handle := mesa.generate("Framebuffer"))
    for attachment, storage in ((mesa.COLOR_ATTACHMENT0, RGBA8), (DEPTH_ATTACHMENT, DEPTH_COMPONENT24)):
        gl("BindRenderbuffer", RENDERBUFFER, image := mesa.generate("Renderbuffer"))
        gl("RenderbufferStorageMultisample", RENDERBUFFER, samples, storage, 1, 1)
        gl("FramebufferRenderbuffer", mesa.FRAMEBUFFER, attachment, RENDERBUFFER, image)
    return handle


def draw_multisampled(reply: Json, vertices: mesa.Numbers, old_depth: float = 1) -> list[float]:
    """The resolved pixel, drawn over blue."""
    linked_with(reply, vertices)
    source = framebuffer(4)
    gl("ClearBufferfv", COLOR, 0, packed("f", UNDRAWN))
    gl("ClearBufferfv", DEPTH, 0, packed("f", [old_depth]))
    gl("Enable", DEPTH_TEST)
    gl("Viewport", 0, 0, 1, 1)
    gl("DrawArrays", mesa.TRIANGLES, 0, 3)
    resolved = framebuffer(0)
    gl("BindFramebuffer", READ_FRAMEBUFFER, source)
    gl("BlitFramebuffer", 0, 0, 1, 1, 0, 0, 1, 1, COLOR_BIT, mesa.NEAREST)
    gl("BindFramebuffer", READ_FRAMEBUFFER, resolved)
    pixel = (ctypes.c_ubyte * 4)()
    gl("ReadPixels", 0, 0, 1, 1, mesa.RGBA, UNSIGNED_BYTE, pixel)
    return [channel / 255 for channel in pixel]


def output_faults(glvet: Path, options: Json) -> Iterator[str]:
    """Depth 0 shows a triangle that is hidden, and an empty mask hides one that shows."""
    outputs = [("float", "gl_FragDepth", 0.5, UNDRAWN, RED), ("int", "gl_SampleMask[0]", 1, RED, UNDRAWN)]
    for kind, output, old_depth, untouched, zeroed in outputs:
        bodies = [*IDLE_BODIES, *ZEROING_BODIES, *READING_BODIES, "color.a = float(gl_SampleMask.length());"]
        fragments = (f"{ES300}#extension GL_OES_sample_variables : enable\n"
                     "precision highp float; uniform bool never; out vec4 color;\n" +
                     (f"bool write() {{ W; return true; }} void set(out {kind} x) {{}}\n"
                      f"void main() {{ color = vec4(1, 0, 0, 1); {body} }}"
                      ).replace("W", f"R = {kind}(1)").replace("R", output) for body in bodies)
        replies = ask(glvet, (request_for({"vertex": VERTEX, "fragment": text}) | options for text in fragments))
        for body, reply in zip(bodies, replies, strict=True):
            if draw_multisampled(reply, FAR_TRIANGLE, old_depth) != (zeroed if body in ZEROING_BODIES else untouched):
                yield f"{output} in `{body}`"


def centroid_faults(glvet: Path, options: Json) -> Iterator[str]:
    """The triangle covers samples but not the pixel's centre, where `inside` would be negative."""
    vertices = (0.2, -9, 0, 1, 9, 0, 0, 1, 0.2, 9, 0, 1)
    for output, taken in itertools.product(["", "centroid", "invariant", "invariant centroid"], ["", "centroid"]):
        vertex = f"{ES300}in vec4 p; {output} out float inside; void main() {{ gl_Position = p; inside = p.x - 0.2; }}"
        fragment = (f"{ES300}precision highp float; {taken} in float inside; out vec4 color;"
                    "void main() { color = vec4(inside > 0.0, inside < 0.0, 0, 1); }")
        [reply] = ask(glvet, [request_for({"vertex": vertex, "fragment": fragment}) | options])
        red, green, _, _ = draw_multisampled(reply, vertices)
        if (red > 0, green > 0) != (bool(taken), not taken):
            yield f"`{output} out` with `{taken} in` is sampled in the wrong place"
        if ("invariant" in output) != ("invariant" in reply["vertex"]["code"]):
            yield f"`{output} out` changes its invariance"


def main() -> int:
    mesa.use_jit()
    runs = {output_faults: ["essl", "glsl410"], centroid_faults: ["essl", "glsl150", "glsl420", "glsl430"]}
    found = []
    for check, targets in runs.items():
        for target, switches in itertools.product(targets, SWITCHES):
            with mesa.context(target):
                found += [f"{target} {switches}: {fault}"
                          for fault in check(Path(sys.argv[1]), {"target": target, "switches": switches})]
    print(*found, f"{len(found)} failures", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
