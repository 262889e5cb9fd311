"""Talks to a compiler that serves many shaders.

A request is two 32-bit numbers, 1 for a vertex shader or 0 and the size of the code, and then the code. A reply is
1 for success or 0, the size of a text, and the text.
"""

from __future__ import annotations

import struct
import subprocess
from collections.abc import Sequence
from pathlib import Path

HEADER = struct.Struct("<II")


class ToolError(Exception):
    """The compiler refused a shader, or died on it."""


class ShaderTool:
    def __init__(self, command: Sequence[str | Path]) -> None:
        self.command = command
        self.process: subprocess.Popen[bytes] | None = None

    def compile(self, stage: str, code: str) -> str:
        self.process = self.process or subprocess.Popen(self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        requests, replies = self.process.stdin, self.process.stdout
        assert requests and replies
        requests.write(HEADER.pack(stage == "vertex", len(code)) + code.encode("ascii"))
        requests.flush()
        header = replies.read(HEADER.size)
        if len(header) < HEADER.size:
            self.process.wait()
            self.process = None
            raise ToolError(f"{stage}: the compiler died")
        ok, size = HEADER.unpack(header)
        text = replies.read(size).decode(errors="replace")
        if not ok:
            raise ToolError(f"{stage}: {text}")
        return text
