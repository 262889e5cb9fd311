"""Writes programs of the integer expressions and loops that the range analysis reasons about, with hard inputs."""

from __future__ import annotations

import random
from pathlib import Path

from program_file import ES300, PLAIN_VERTEX_SHADER, Draw, Program, request_for

EXTREMES = [-2**31, -2**31 + 1, -65536, -33, -8, -2, -1, 0, 1, 2, 3, 7, 8, 31, 32, 46341, 65536, 2**31 - 2, 2**31 - 1]
INPUTS = 4
DRAWS = 12


class IntegerWriter:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.counters: list[tuple[str, str]] = []  # each one's type and name

    def literal(self, kind: str) -> str:
        number = self.random.choice(EXTREMES) if self.random.random() < 0.25 else self.random.randrange(-3, 9)
        return f"{number % 2**32 if number < -3 else abs(number)}u" if kind == "uint" else f"int({number % 2**32}u)"

    def leaf(self, kind: str) -> str:
        counters = [name for counter_kind, name in self.counters if counter_kind == kind]
        unknown = f"{kind}(n[{self.random.randrange(INPUTS)}])"
        return self.random.choice([*counters, *counters, unknown, self.literal(kind)])

    def bounded(self, kind: str, depth: int) -> str:
        """An expression whose range is often known."""
        if depth == 0:
            return self.leaf(kind)
        a, b = (self.bounded(kind, self.random.randrange(depth)) for _ in range(2))
        other = self.bounded("int" if kind == "uint" else "uint", depth - 1)
        one, two = self.literal(kind), self.literal(kind)
        return self.random.choice([
            f"({a} + {b})", f"({a} - {b})", f"({a} * {b})", f"({a} & {b})", f"({a} & {one})",
            f"({a} / max({b}, {kind}(1)))", f"({a} % max({b}, {kind}(1)))", f"min({a}, {b})", f"max({a}, {b})",
            f"min(max({a}, {one}), {two})", f"(n[0] < n[1] ? {a} : {b})", f"{kind}({a} < {b})", f"{kind}({other})",
            f"{kind}(int(clamp(float(int({a})), 0.0, {self.random.choice(['3.0', '6.5', '1000.0'])})))",
            f"min({kind[0]}vec2({a}, {b}) & {kind[0]}vec2({one}, {two}), {self.literal(kind)}).y",
        ])

    def loop(self, depth: int) -> str:
        """One that may wrap round, run away or have its counter written. `fuel` ends it."""
        kind, name = self.random.choice(["int", "int", "uint"]), f"i{depth}"
        test = self.random.choice(["<", "<=", ">", ">="])
        lowest = 0 if kind == "uint" else -2**31
        end, inward = (lowest + 2**32 - 1, -1) if test[0] == "<" else (lowest, 1)
        start, bound = self.random.choice([
            [self.bounded(kind, 2), self.bounded(kind, 2)],
            [f"{kind}({20 + 4 * inward})", f"{kind}(20)"],
            [f"{kind}({(end + steps * inward) % 2**32}u)" for steps in (4, self.random.randrange(2))],
        ])
        sign = "+" if (test[0] == "<") == (self.random.random() < 0.9) else "-"
        step = self.random.choice([f"{name}{sign * 2}", f"{name} {sign}= {self.literal(kind)}",
                                   f"{name} {sign}= {kind}(3)"])
        self.counters.append((kind, name))
        write = self.random.choice(["", "", f"{name} -= {kind}(9);", f"spoil({name});"])
        body = f"if (++fuel{depth} > 12) break; sum += int({name}); {write} {self.statements(depth - 1)}"
        self.counters.pop()
        return f"{{ int fuel{depth} = 0; for ({kind} {name} = {start}; {name} {test} {bound}; {step}) {{ {body} }} }}\n"

    def statements(self, depth: int) -> str:
        sums = (f"sum += int({self.bounded(self.random.choice(['int', 'uint']), 3)});\n" for _ in range(3))
        return "".join([*sums, *(self.loop(depth) for _ in range(depth))])


def integer_program(seed: int) -> Program:
    """It paints white for any input."""
    writer = IntegerWriter(seed)
    fragment = (f"{ES300}precision highp float; precision highp int; uniform int n[{INPUTS}]; out vec4 color;\n"
                "void spoil(inout int i) { i -= 9; } void spoil(inout uint i) { i -= 9u; }\n"
                f"void main() {{ int sum = 0;\n{writer.statements(2)}"
                "color = vec4(1.0) + float(sum) * 1e-30; }\n")
    request = request_for({"vertex": PLAIN_VERTEX_SHADER.format(f"{ES300}in"), "fragment": fragment})
    draws = [Draw(0, {"n[0]": list(writer.random.choices(EXTREMES, k=INPUTS))}, [1, 1, 1, 1]) for _ in range(DRAWS)]
    return Program(Path(f"integer seed {seed}"), request, draws=draws)
