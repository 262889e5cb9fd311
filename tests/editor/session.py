"""The calls for editors, through the shared library."""

from __future__ import annotations

import ctypes
import json
from dataclasses import dataclass
from typing import Any, NamedTuple

Pointer = ctypes.c_void_p
Size = ctypes.c_size_t
NAME, MESSAGE, SEVERITY, OFFSET, LENGTH, LINE, REPLACEMENT = 0, 1, 3, 5, 6, 7, 11


class Diagnostic(NamedTuple):
    name: str
    message: str
    replacement: str
    severity: int
    offset: int
    length: int
    line: int


class Symbol(NamedTuple):
    kind: str
    name: str
    type: str
    detail: str
    offset: int
    length: int
    scope_offset: int
    scope_length: int
    parent: int


@dataclass
class Answer:
    status: int
    log: str
    diagnostics: list[Diagnostic]
    table: dict[str, Any]

    @property
    def errors(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == 0]

    @property
    def symbols(self) -> list[Symbol]:
        return [Symbol(*row) for row in self.table["symbols"]]

    @property
    def mentions(self) -> list[tuple[int, int, int]]:
        numbers = self.table["mentions"]
        return list(zip(numbers[0::3], numbers[1::3], numbers[2::3]))


class Session:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        self.compiler = Pointer(self.call("compiler_create", Pointer))

    def call(self, name: str, result: Any, *values: Any) -> Any:
        function = getattr(self.library, "glvet_" + name)
        function.restype = result
        return function(*values)

    def text(self, name: str, *values: Any) -> str:
        return (self.call(name, ctypes.c_char_p, *values, None) or b"").decode("ascii")

    def diagnostic(self, result: Pointer, index: int) -> Diagnostic:
        item = Pointer(self.call("result_diagnostic", Pointer, result, Size(index)))
        name, message, replacement = (self.text("diagnostic_text", item, key) for key in (NAME, MESSAGE, REPLACEMENT))
        numbers = (self.call("diagnostic_number", ctypes.c_int64, item, key) for key in (SEVERITY, OFFSET, LENGTH, LINE))
        return Diagnostic(name, message, replacement, *numbers)

    def ask(self, question: str, source: bytes, stage: str = "fragment", *settings: tuple[str, str]) -> Answer:
        """`question` is analyze, list_builtins or compile."""
        options = Pointer(self.call("options_create", Pointer))
        for key, value in (("spec", "webgl2"), *settings):
            self.call("options_set_text", ctypes.c_bool, options, key.encode(), Size(len(key)), None, Size(0),
                      value.encode(), Size(len(value)))
        result = Pointer(self.call(question, Pointer, self.compiler, options, int(stage == "fragment"), source,
                                   Size(len(source))))
        count = self.call("result_diagnostic_count", Size, result)
        answer = Answer(self.call("result_status", ctypes.c_int, result), self.text("result_log", result),
                        [self.diagnostic(result, index) for index in range(count)],
                        json.loads(self.text("result_symbols", result) or "{}"))
        self.call("result_destroy", None, result)
        self.call("options_destroy", None, options)
        return answer
