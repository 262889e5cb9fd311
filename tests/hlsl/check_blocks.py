#!/usr/bin/env python3
"""Builds random uniform blocks, and runs HLSL that must find each member at its std140 offset.

Word n of the buffer holds n + 1, so a member's value tells where it was read. The offsets are worked out here, from the
specification's rules, and not taken from glvet.
"""

from __future__ import annotations

import argparse
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import mesa
from cases import Translator, report
from host import Route
from program_file import ES300, PLAIN_VERTEX_SHADER, refusal
from scene import QUAD, Scene

BASIC_TYPES = ["float", "int", "uint", "bool",
               *(f"{prefix}vec{size}" for prefix in ("", "i", "u", "b") for size in (2, 3, 4)),
               *(f"mat{columns}x{rows}" for columns in (2, 3, 4) for rows in (2, 3, 4))]
VERTEX = PLAIN_VERTEX_SHADER.format(f"{ES300}in")
Word = tuple[str, str, int]  # a scalar's expression, its type's first letter and its offset


@dataclass
class Member:
    name: str
    type: str
    length: int  # 0 if it is not an array
    fields: list[Member]

    def declaration(self) -> str:
        return f"{self.type} {self.name}{f'[{self.length}]' if self.length else ''}"


def round_up(offset: int, alignment: int) -> int:
    return -(-offset // alignment) * alignment


class Layout:
    """Walks a block's members in order."""

    def __init__(self, generator: random.Random) -> None:
        self.generator, self.offset = generator, 0

    def words(self, member: Member, path: str, row_major: bool) -> Iterator[Word]:
        is_padded = bool(member.length or member.fields or member.type.startswith("mat"))
        for index in range(max(member.length, 1)):
            element = f"{path}[{index}{self.generator.choice(['', ' + zero'])}]" if member.length else path
            self.offset = round_up(self.offset, 16 if is_padded else 4)
            for field in member.fields:
                yield from self.words(field, f"{element}.{field.name}", row_major)
            if not member.fields:
                yield from self.basic(member.type, element, row_major)
            self.offset = round_up(self.offset, 16 if is_padded else 4)

    def basic(self, glsl_type: str, path: str, row_major: bool) -> Iterator[Word]:
        _, columns, rows = mesa.shape_of(glsl_type)
        start = round_up(self.offset, 16 if rows == 3 else 4 * rows)
        for column in range(columns):
            for row in range(rows):
                steps = f"[{column}][{row}]" if columns > 1 else f"[{row}]" if rows > 1 else ""
                self.offset = start + (16 * row + 4 * column if row_major and columns > 1 else 16 * column + 4 * row)
                yield path + steps, glsl_type[0], self.offset
        self.offset += 4


class RandomBlock:
    def __init__(self, seed: int) -> None:
        self.generator = random.Random(seed)
        self.structs: list[Member] = []
        self.declarations = ""

    def members(self, depth: int, most: int) -> list[Member]:
        return [self.member(f"m{at}", depth) for at in range(self.generator.randint(1, most))]

    def member(self, name: str, depth: int) -> Member:
        length = self.generator.choice([0, 0, 0, 1, 2])
        if depth == 0 and self.structs and self.generator.random() < 0.3:  # perhaps with the other matrix order
            again = self.generator.choice(self.structs)
            return Member(name, again.type, length, again.fields)
        if depth == 2 or self.generator.random() < 0.65:
            return Member(name, self.generator.choice(BASIC_TYPES), length, [])
        fields = self.members(depth + 1, 3)
        self.structs.append(Member(name, f"S{len(self.structs)}", length, fields))
        listed = " ".join(f"{field.declaration()};" for field in fields)
        self.declarations += f"struct {self.structs[-1].type} {{ {listed} }};\n"
        return self.structs[-1]

    def shader(self) -> tuple[str, bytes]:
        """A fragment shader that counts the words that it finds elsewhere, and the buffer."""
        default = self.generator.choice(["row_major", "column_major"])
        layout, members, body = Layout(self.generator), "", ""
        words: list[Word] = []
        for member in self.members(0, 6):
            order = self.generator.choice(["", "", "row_major", "column_major"])
            members += f"  {f'layout({order}) ' if order else ''}{member.declaration()};\n"
            path = f"block.{member.name}"
            if self.generator.random() < 0.4:  # read it whole
                body += f"  {member.declaration()} = {path};\n"
                path = member.name
            words += layout.words(member, path, (order or default) == "row_major")

        data = bytearray(round_up(layout.offset, 16))
        for expression, letter, offset in words:
            code = {"i": "i", "u": "I", "b": "I"}.get(letter, "f")
            number = (offset // 4 + 1) * (self.generator.randrange(2) if letter == "b" else 1)
            data[offset:offset + 4] = mesa.packed(code, [number])
            body += f"  wrong += int(int({expression}) != {min(number, 1) if letter == 'b' else number});\n"
        return (f"{ES300}precision highp float;\nprecision highp int;\n{self.declarations}"
                f"layout(std140, {default}) uniform Block {{\n{members}}} block;\nuniform int zero;\nout vec4 color;\n"
                f"void main() {{\n  int wrong = 0;\n{body}  color = vec4(wrong);\n}}\n"), bytes(data)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glvet", type=Path)
    parser.add_argument("route", type=Path)
    parser.add_argument("--count", type=int, default=40)
    options = parser.parse_args()

    translator, route, failures = Translator(options.glvet), Route(options.route), 0
    for seed in range(options.count):
        fragment, data = RandomBlock(seed).shader()
        reply = translator.translate({"spec": "webgl2", "vertex": VERTEX, "fragment": fragment}, route.target)
        if not reply["ok"]:
            sys.exit(f"seed {seed}: {refusal(reply)}")
        scene = Scene(1, attributes={"position": list(QUAD)}, blocks={"Block": data})
        with route.context():
            wrong = route.pipeline(reply).draw(scene)[0]
        bindings = reply["fragment"].get("hlsl") or reply["link"]["bindings"]
        size = next(buffer["size"] for buffer in bindings["buffers"] if buffer["name"] == "Block")
        if wrong != 0 or size != len(data):
            failures += 1
            report(f"seed {seed}", f"{wrong} words are wrong, and the size is {size} for {len(data)}: {fragment}")
    print(f"{options.count} blocks, {failures} failures")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
