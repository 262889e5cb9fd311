"""Assembles Direct3D 9 shaders and effects for the tests, from the documented token layout.

Statements end at a newline or `;`. Besides instructions there are `.ctab NAME c4 COUNT`, which adds an entry to the
constant table, `.pres NAME...`, a preshader that reads those parameters, and `.raw HEX...`.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

MNEMONICS = {
    0: "nop mov add sub mad mul rcp rsq dp3 dp4 min max slt sge exp log lit dst lrp frc m4x4 m4x3 m3x4 m3x3 m3x2 call "
       "callnz loop ret endloop label dcl pow crs sgn abs nrm sincos rep endrep if ifc else endif break breakc mova "
       "defb defi",
    64: "texcoord texkill tex texbem texbeml texreg2ar texreg2gb texm3x2pad texm3x2tex texm3x3pad texm3x3tex - "
        "texm3x3spec texm3x3vspec expp logp cnd def texreg2rgb texdp3tex texm3x2depth texdp3 texm3x3 texdepth cmp bem "
        "dp2add dsx dsy texldd setp texldl breakp",
}
OPCODES = {name: first + at for first, names in MNEMONICS.items() for at, name in enumerate(names.split())}
OPCODES |= {"texcrd": 64, "texld": 66, "texldp": 66 | 1 << 16, "texldb": 66 | 2 << 16, "phase": 0xFFFD}
NO_DESTINATION = {"call", "callnz", "loop", "label", "rep", "if", "ifc", "breakc", "breakp"}
BANKS = {"r": 0, "v": 1, "c": 2, "a": 3, "t": 3, "oD": 5, "oT": 6, "o": 6, "i": 7, "oC": 8, "s": 10, "b": 14, "l": 18,
         "p": 19}
NAMED = {"oPos": (4, 0), "oFog": (4, 1), "oPts": (4, 2), "oDepth": (9, 0), "aL": (15, 0), "vPos": (17, 0),
         "vFace": (17, 1)}
USAGES = ("position blendweight blendindices normal psize texcoord tangent binormal tessfactor positiont color fog "
          "depth sample").split()
COMPARISONS = ["", "gt", "eq", "ge", "lt", "ne", "le"]
RESULT_BITS = {"sat": 1 << 20, "pp": 2 << 20, "centroid": 4 << 20, "x2": 1 << 24, "x4": 2 << 24, "x8": 3 << 24,
               "d8": 13 << 24, "d4": 14 << 24, "d2": 15 << 24}
SOURCE_MODIFIERS = ["", "-", "_bias", "-_bias", "_bx2", "-_bx2", "1 - ", "_x2", "-_x2", "_dz", "_dw", "_abs", "-_abs", "!"]
OPERAND = re.compile(r"(-|!|1 - )?([a-zA-Z]+\d*)(?:\[(.+)\])?(_\w+)?(?:\.([xyzw]+))?")
END, TOP_BIT = 0xFFFF, 1 << 31


def tokens(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}I", *(value & 0xFFFFFFFF for value in values))


def padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def comment(data: bytes) -> bytes:
    return tokens(0xFFFE | len(padded(data)) // 4 << 16) + padded(data)


def constant_table(entries: Sequence[Sequence[str]]) -> bytes:
    """Each entry is a name, its first register and a count."""
    names, rows = b"", b""
    for name, register, count in entries:
        rows += struct.pack("<I4H2I", 28 + 20 * len(entries) + len(names), "bics".index(register[0]), int(register[1:]),
                            int(count), 0, 0, 0)
        names += name.encode() + b"\0"
    return comment(b"CTAB" + tokens(28, 0, 0, len(entries), 28, 0, 0) + rows + names)


def preshader(*inputs: str) -> bytes:
    return tokens(0x46580200) + constant_table([(name, "c0", "1") for name in inputs]) + tokens(END)


def operand(text: str, model: int, result_bits: int | None = None) -> list[int]:
    """A source's tokens, or with `result_bits` a destination's."""
    parts = OPERAND.fullmatch(text)
    assert parts, text
    before, name, index, after, letters = (part or "" for part in parts.groups())
    prefix = name.rstrip("0123456789")
    bank, number = NAMED.get(name) or (BANKS[prefix], int(name[len(prefix):]))
    token = TOP_BIT | (bank & 7) << 28 | (bank >> 3) << 11 | number | (1 << 13 if index else 0)
    lanes = ["xyzw".index(letter) for letter in letters or "xyzw"]
    if result_bits is None:
        token |= sum(lane << 16 + 2 * at for at, lane in enumerate((lanes + lanes[-1:] * 3)[:4]))
        token |= SOURCE_MODIFIERS.index(before + after) << 24
    else:
        token |= sum(1 << 16 + lane for lane in lanes) | result_bits
    return [token, *(operand(index, model) if index and model > 1 else [])]


def declaration_token(words: Sequence[str]) -> int:
    for word in words:
        if word in ("2d", "cube", "volume"):
            return TOP_BIT | 2 + ["2d", "cube", "volume"].index(word) << 27
        usage = word.rstrip("0123456789")
        if usage in USAGES:
            return TOP_BIT | USAGES.index(usage) | int(word[len(usage):] or 0) << 16
    return TOP_BIT


def instruction(text: str, model: int) -> bytes:
    parts = re.fullmatch(r"(\+)?(?:\((.+)\) )?(\w+) ?(.*)", text)
    assert parts, text
    coissue, predicate, mnemonic, rest = parts.groups()
    name, *words = mnemonic.split("_")
    comparison = next((COMPARISONS.index(word) for word in words if word in COMPARISONS), 0)
    name += "c" if comparison and name != "setp" else ""
    texts = rest.split(", ") if rest else []
    body = [declaration_token(words)] if name == "dcl" else []
    if texts and name not in NO_DESTINATION:
        body += operand(texts.pop(0), model, sum(RESULT_BITS.get(word, 0) for word in words))
    body += operand(predicate, model) if predicate else []
    for source in texts:
        body += ([int.from_bytes(struct.pack("<f", float(source)), "little")] if name == "def" else
                 [int(source)] if name == "defi" else [source == "true"] if name == "defb" else operand(source, model))
    flags = (1 << 30 if coissue else 0) | (1 << 28 if predicate else 0) | (len(body) << 24 if model > 1 else 0)
    return tokens(OPCODES[name] | comparison << 16 | flags, *body)


def assemble(text: str) -> bytes:
    profile, *statements = filter(None, (line.strip() for line in re.split(r"[;\n]", text)))
    model = int(profile[3])
    code = tokens((0xFFFE0000 if profile[0] == "v" else 0xFFFF0000) | model << 8 | int(profile[5].replace("x", "1")))
    if entries := [line.split()[1:] for line in statements if line.startswith(".ctab")]:
        code += constant_table(entries)
    for line in statements:
        if line.startswith(".raw"):
            code += tokens(*(int(word, 16) for word in line.split()[1:]))
        elif line.startswith(".pres"):
            code += comment(b"PRES" + preshader(*line.split()[1:]))
        elif not line.startswith(".ctab"):
            code += instruction(line, model)
    return code + tokens(END)


INT, FLOAT, STRING, SAMPLER, PIXEL_SHADER, VERTEX_SHADER = 2, 3, 4, 10, 15, 16
SHADER_STATES = {VERTEX_SHADER: 146, PIXEL_SHADER: 147}


@dataclass
class State:
    """What a pass or a sampler sets: a number, or with `resource` a shader, a preshader or a parameter's name."""
    code: int
    number: int = 0
    resource: tuple[int, bytes] | None = None  # its use, and its data

    @staticmethod
    def shader(text: str) -> State:
        return State(SHADER_STATES[VERTEX_SHADER if text[0] == "v" else PIXEL_SHADER], 0, (0, assemble(text)))

    @staticmethod
    def element(kind: int, array: str, *inputs: str) -> State:
        return State(SHADER_STATES[kind], 0, (2, block(array.encode() + b"\0") + preshader(*inputs)))


def block(data: bytes) -> bytes:
    return tokens(len(data)) + padded(data)


@dataclass
class Effect:
    """Builds an fx_2_0 file. A value is the offsets of its type and of its content."""
    pool: bytes = tokens(0)
    parameters: list[bytes] = field(default_factory=list)
    techniques: list[bytes] = field(default_factory=list)
    objects: list[bytes] = field(default_factory=list)
    resources: list[bytes] = field(default_factory=list)

    def pooled(self, data: bytes) -> int:
        self.pool += data
        return len(self.pool) - len(data)

    def name(self, text: str) -> int:
        return self.pooled(block(text.encode() + b"\0"))

    def type_of(self, kind: int, value_class: int, name: str, *sizes: int, semantic: str = "", elements: int = 0) -> bytes:
        return tokens(kind, value_class, self.name(name), self.name(semantic), elements, *sizes)

    def value(self, about: bytes, content: bytes) -> bytes:
        return tokens(self.pooled(about), self.pooled(content))

    def objects_value(self, kind: int, name: str, contents: Sequence[bytes], elements: int = 0) -> bytes:
        first = len(self.objects) + 1
        self.objects += [tokens(first + at) + block(data) for at, data in enumerate(contents)]
        return self.value(self.type_of(kind, 4, name, elements=elements), tokens(*range(first, first + len(contents))))

    def states(self, states: Sequence[State], *owner: int) -> bytes:
        for at, state in enumerate(states):
            if state.resource:
                self.resources.append(tokens(*owner, at, state.resource[0]) + block(state.resource[1]))
        return b"".join(tokens(state.code, 0) + self.value(self.type_of(INT, 0, "", 1, 1), tokens(state.number))
                        for state in states)

    def add_parameter(self, value: bytes, *annotations: bytes) -> None:
        self.parameters.append(value + tokens(0, len(annotations)) + b"".join(annotations))

    def add_sampler(self, name: str, states: Sequence[State]) -> None:
        content = tokens(len(states)) + self.states(states, -1, len(self.parameters), 0)
        self.add_parameter(self.value(self.type_of(SAMPLER, 4, name), content))

    def add_technique(self, name: str, passes: dict[str, list[State]]) -> None:
        self.techniques.append(tokens(self.name(name), 0, len(passes)) + b"".join(
            tokens(self.name(called), 0, len(states)) + self.states(states, len(self.techniques), at, -1)
            for at, (called, states) in enumerate(passes.items())))

    def file(self) -> bytes:
        counts = tokens(len(self.parameters), len(self.techniques), 0, len(self.objects) + 1)
        return b"".join([tokens(0xFEFF0901, len(self.pool)), self.pool, counts, *self.parameters, *self.techniques,
                         tokens(len(self.objects), len(self.resources)), *self.objects, *self.resources])
