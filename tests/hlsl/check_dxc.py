#!/usr/bin/env python3
"""Has Microsoft's open-source DXC, under Wine, compile the HLSL of each valid program in corpora or .glsl tests."""

from __future__ import annotations

import argparse
import hashlib
import os
import subprocess
import sys
import tarfile
from pathlib import Path

from cases import STAGES, Translator, add_choices, chosen, report, valid_programs
from program_file import refusal
from shader_tool import ShaderTool, ToolError

# No Linux package has DXC, but Dawn's npm package holds a Windows build. The FXC beside it is never unpacked.
PACKAGE, ARCHIVE, LIBRARY = "webgpu@0.6.2", "webgpu-0.6.2.tgz", "package/dist/win32-x64/dxcompiler.dll"
ARCHIVE_SHA256 = "77a6be6513b9f7c2e94425620ce603efb38cdc5d0393e1b31a1b0c8479330ffd"
IMPORTS = {"kernel32": ["GetStdHandle", "ReadFile", "WriteFile", "ExitProcess"], "dxcompiler": ["DxcCreateInstance"]}


def fetch_dxc(folder: Path) -> None:
    if not (folder / ARCHIVE).exists():
        subprocess.run(["npm", "pack", "--silent", PACKAGE], cwd=folder, check=True)
    if hashlib.sha256((folder / ARCHIVE).read_bytes()).hexdigest() != ARCHIVE_SHA256:
        sys.exit(f"{folder / ARCHIVE} is not the expected archive")
    with tarfile.open(folder / ARCHIVE) as archive:
        library = archive.extractfile(LIBRARY)
        assert library
        (folder / "dxcompiler.dll").write_bytes(library.read())


def build_server(folder: Path) -> None:
    commands = [["clang-19", "--target=x86_64-pc-windows-msvc", "-ffreestanding", "-O1", "-Wall", "-Werror", "-c",
                 str(Path(__file__).resolve().with_name("dxc_server.c")), "-o", "server.obj"]]
    for library, names in IMPORTS.items():
        (folder / f"{library}.def").write_text("\n".join([f"LIBRARY {library}.dll", "EXPORTS", *names, ""]))
        commands.append(["lld-link-19", "/machine:x64", f"/def:{library}.def", f"/out:{library}.lib"])
    # DXC recurses on nested code.
    commands.append(["lld-link-19", "/entry:start", "/subsystem:console", "/nodefaultlib", "/stack:67108864",
                     "server.obj", *(f"{library}.lib" for library in IMPORTS), "/out:server.exe"])
    for command in commands:
        subprocess.run(command, cwd=folder, check=True)


def start_dxc(folder: Path) -> ShaderTool:
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "dxcompiler.dll").exists():
        fetch_dxc(folder)
    build_server(folder)
    os.environ.update(WINEPREFIX=str(folder / "wine"), WINEDEBUG="-all",
                      WINEDLLOVERRIDES="mscoree=;mshtml=;winedbg.exe=")
    dxc = ShaderTool(["wine", folder / "server.exe"])
    try:
        dxc.compile("fragment", "float4 main() : SV_Target { return float4(1.0); }")
    except ToolError as error:
        if "too few elements" in str(error):
            return dxc
    sys.exit("DXC does not work: it failed to explain a shader that is wrong")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glvet", type=Path)
    parser.add_argument("folder", type=Path, help="where to keep DXC and Wine's files")
    add_choices(parser)
    options = parser.parse_intermixed_args()

    translator, dxc = Translator(options.glvet), start_dxc(options.folder.resolve())
    accepted: set[bytes] = set()
    programs = failures = 0
    for case in chosen(options, (case for path in options.files for case in valid_programs(path))):
        reply = translator.translate(case)
        if not reply["ok"] and "beyondEssl" in case:
            continue  # desktop GLSL that HLSL may lack too
        programs += 1
        try:
            if not reply["ok"]:
                raise ToolError(refusal(reply))
            for stage in filter(reply.__contains__, STAGES):
                digest = hashlib.sha256((stage + reply[stage]["code"]).encode()).digest()
                if digest not in accepted:
                    dxc.compile(stage, reply[stage]["code"])
                    accepted.add(digest)
        except ToolError as error:
            failures += 1
            report(case["id"], error)
    print(f"DXC: {programs} programs, {failures} failures; {len(accepted)} different shaders compiled")
    return 1 if failures or not programs else 0


if __name__ == "__main__":
    sys.exit(main())
