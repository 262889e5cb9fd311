"""Builds GLSL and shades one pixel with it, on Mesa's software driver through surfaceless EGL."""

from __future__ import annotations

import ctypes
import os
import re
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

Numbers = Sequence[float]

EGL_PLATFORM_SURFACELESS, EGL_OPENGL_ES_API, EGL_OPENGL_API = 0x31DD, 0x30A0, 0x30A2
EGL_MAJOR_VERSION, EGL_MINOR_VERSION, EGL_NONE = 0x3098, 0x30FB, 0x3038
VERTEX_SHADER, FRAGMENT_SHADER, COMPILE_STATUS, LINK_STATUS = 0x8B31, 0x8B30, 0x8B81, 0x8B82
ARRAY_BUFFER, UNIFORM_BUFFER, STATIC_DRAW = 0x8892, 0x8A11, 0x88E4
FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE0 = 0x8D40, 0x8CE0, 0x84C0
TEXTURE_2D, TEXTURE_CUBE_MAP, FIRST_CUBE_FACE = 0x0DE1, 0x8513, 0x8515
MAG_FILTER, MIN_FILTER, NEAREST = 0x2800, 0x2801, 0x2600
RGBA, RGBA32F, FLOAT, TRIANGLES = 0x1908, 0x8814, 0x1406, 4

UNWRITTEN = (-1.0, -1.0, -1.0, -1.0)  # What a buffer holds if the program leaves it alone.
COVERING_TRIANGLE = (-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1)
# The interpreter starts far sooner than the JIT. It claims only OpenGL 3.3, though its compiler knows 4.5.
SETTINGS = {"LIBGL_ALWAYS_SOFTWARE": "1", "MESA_SHADER_CACHE_DISABLE": "true", "GALLIUM_DRIVER": "softpipe",
            "MESA_GL_VERSION_OVERRIDE": "4.5", "MESA_GLSL_VERSION_OVERRIDE": "450"}


class DriverError(Exception):
    """Mesa refused something."""


def use_jit() -> None:
    """Chooses llvmpipe, before the first context. Unlike the interpreter, it has multisampling, and doesn't trap on a
    division of stale registers in code that a branch has switched off."""
    SETTINGS.update(GALLIUM_DRIVER="llvmpipe", GALLIVM_PERF="nopt", LP_NUM_THREADS="0")


@cache
def egl() -> ctypes.CDLL:
    os.environ.update(SETTINGS)
    library = ctypes.CDLL("libEGL.so.1")
    for name in ("eglGetPlatformDisplay", "eglCreateContext", "eglGetProcAddress"):
        getattr(library, name).restype = ctypes.c_void_p
    return library


@cache
def entry_point(name: str) -> Any:
    return ctypes.CFUNCTYPE(ctypes.c_int)(egl().eglGetProcAddress(b"gl" + name.encode()))


def gl(name: str, *arguments: object) -> int:
    """Calls an OpenGL function whose arguments are integers and pointers."""
    result: int = entry_point(name)(*(a.encode() if isinstance(a, str) else a for a in arguments))
    return result


def generate(kind: str) -> int:
    handle = ctypes.c_uint()
    gl(f"Gen{kind}s", 1, ctypes.byref(handle))
    return handle.value


def packed(code: str, numbers: Numbers) -> bytes:
    return struct.pack(f"{len(numbers)}{code}", *(n if code == "f" else int(n) for n in numbers))


def shape_of(glsl_type: str) -> tuple[str, int, int]:
    """The `struct` code of a component, the columns and the rows."""
    sizes = [int(digit) for digit in re.findall(r"\d", glsl_type)] or [1]
    if glsl_type.startswith("mat"):
        return "f", sizes[0], sizes[-1]
    return "I" if glsl_type[0] == "u" else "i" if glsl_type[0] in "ib" else "f", 1, sizes[0]


@contextmanager
def context(target: str) -> Iterator[None]:
    """Makes a new context current, of the kind that a host would have for the target. It owns all that is made in it."""
    display = ctypes.c_void_p(egl().eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS, None, None))
    is_es = target.startswith("essl")
    # EGL gives a core profile from 3.2 on.
    major, minor = (3, 0) if is_es or target < "glsl150" else (3, 2) if target == "glsl150" else map(int, target[4:6])
    if not egl().eglInitialize(display, None, None) or not egl().eglBindAPI(EGL_OPENGL_ES_API if is_es else EGL_OPENGL_API):
        raise DriverError("there is no surfaceless EGL display")
    attributes = packed("i", [EGL_MAJOR_VERSION, major, EGL_MINOR_VERSION, minor, EGL_NONE])
    handle = ctypes.c_void_p(egl().eglCreateContext(display, None, None, attributes))
    if not handle or not egl().eglMakeCurrent(display, None, None, handle):
        raise DriverError(f"there is no context for {target}")
    try:
        yield
    finally:
        egl().eglMakeCurrent(display, None, None, None)
        egl().eglDestroyContext(display, handle)


def require(kind: str, handle: int, status: int) -> None:
    value, log = ctypes.c_int(), ctypes.create_string_buffer(4096)
    gl(f"Get{kind}iv", handle, status, ctypes.byref(value))
    if not value.value:
        gl(f"Get{kind}InfoLog", handle, len(log), None, log)
        raise DriverError(log.value.decode().strip())


def compile_shader(stage: str, code: str) -> int:
    shader = gl("CreateShader", VERTEX_SHADER if stage == "vertex" else FRAGMENT_SHADER)
    gl("ShaderSource", shader, 1, ctypes.byref(ctypes.c_char_p(code.encode())), None)
    gl("CompileShader", shader)
    require("Shader", shader, COMPILE_STATUS)
    return shader


def fill_buffer(target: int, data: bytes) -> int:
    buffer = generate("Buffer")
    gl("BindBuffer", target, buffer)
    gl("BufferData", target, ctypes.c_ssize_t(len(data)), data, STATIC_DRAW)
    return buffer


def solid_texture(target: int, color: Numbers) -> int:
    texture = generate("Texture")
    gl("BindTexture", target, texture)
    for image in range(FIRST_CUBE_FACE, FIRST_CUBE_FACE + 6) if target == TEXTURE_CUBE_MAP else [target]:
        gl("TexImage2D", image, 0, RGBA32F, 1, 1, 0, RGBA, FLOAT, packed("f", color))
    for parameter in (MAG_FILTER, MIN_FILTER):
        gl("TexParameteri", target, parameter, NEAREST)
    return texture


class LinkedProgram:
    """A program in use in the current context. Names are the driver's; one that it optimised away is skipped."""

    def __init__(self, vertex: str, fragment: str) -> None:
        self.handle = gl("CreateProgram")
        self.units: dict[str, int] = {}
        gl("AttachShader", self.handle, compile_shader("vertex", vertex))
        gl("AttachShader", self.handle, compile_shader("fragment", fragment))
        gl("LinkProgram", self.handle)
        require("Program", self.handle, LINK_STATUS)
        gl("UseProgram", self.handle)
        gl("BindVertexArray", generate("VertexArray"))

    def set_attribute(self, name: str, vertices: Numbers) -> None:
        """Four floats for each of three vertices."""
        location = gl("GetAttribLocation", self.handle, name)
        if location >= 0:
            fill_buffer(ARRAY_BUFFER, packed("f", vertices))
            gl("VertexAttribPointer", location, 4, FLOAT, False, 0, None)
            gl("EnableVertexAttribArray", location)

    def set_uniform(self, name: str, glsl_type: str, numbers: Numbers) -> None:
        """A uniform or an array of them. A sampler takes the four numbers of its texture's one texel."""
        if "sampler" in glsl_type:
            return self.set_textures(name, glsl_type, numbers)
        location = gl("GetUniformLocation", self.handle, name)
        code, columns, rows = shape_of(glsl_type)
        count, data = len(numbers) // (columns * rows), packed(code, numbers)
        if columns > 1:
            gl(f"UniformMatrix{glsl_type[3:]}fv", location, count, False, data)
        else:
            gl(f"Uniform{rows}{code.replace('I', 'ui')}v", location, count, data)

    def set_textures(self, name: str, glsl_type: str, texels: Numbers) -> None:
        units = [self.units.setdefault(f"{name} {at}", len(self.units) + 1) for at in range(0, len(texels), 4)]
        for element, unit in enumerate(units):
            gl("ActiveTexture", TEXTURE0 + unit)
            solid_texture({"sampler2D": TEXTURE_2D, "samplerCube": TEXTURE_CUBE_MAP}[glsl_type],
                          texels[4 * element:4 * element + 4])
        self.set_uniform(name, "int", units)

    def set_block(self, name: str, data: bytes) -> None:
        index = gl("GetUniformBlockIndex", self.handle, name)
        if index >= 0:
            gl("UniformBlockBinding", self.handle, index, index)
            gl("BindBufferBase", UNIFORM_BUFFER, index, fill_buffer(UNIFORM_BUFFER, data))

    def draw(self, buffer_count: int) -> list[float]:
        """The four floats of the pixel in each draw buffer."""
        attachments = range(COLOR_ATTACHMENT0, COLOR_ATTACHMENT0 + buffer_count)
        gl("BindFramebuffer", FRAMEBUFFER, generate("Framebuffer"))
        gl("ActiveTexture", TEXTURE0)
        for attachment in attachments:
            gl("FramebufferTexture2D", FRAMEBUFFER, attachment, TEXTURE_2D, solid_texture(TEXTURE_2D, UNWRITTEN), 0)
        gl("BindTexture", TEXTURE_2D, 0)
        gl("DrawBuffers", buffer_count, packed("I", attachments))
        gl("Viewport", 0, 0, 1, 1)
        gl("DrawArrays", TRIANGLES, 0, 3)
        values: list[float] = []
        for attachment in attachments:
            pixel = (ctypes.c_float * 4)()
            gl("ReadBuffer", attachment)
            gl("ReadPixels", 0, 0, 1, 1, RGBA, FLOAT, pixel)
            values += pixel
        if error := gl("GetError"):
            raise DriverError(f"OpenGL error {error:#x}")
        return values
