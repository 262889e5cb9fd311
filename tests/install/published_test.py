"""Holds what is published against the manual.

GLVET names the command, GLVET_LIBRARY the shared library, and GLVET_MANUAL the manual page.
"""

import os
import re
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Published(unittest.TestCase):
    # A new function joins this list. None may leave it.
    promised = set((HERE / "exports.txt").read_text().split())

    def test_the_library_exports_the_api_alone(self) -> None:
        symbols = output_of("nm", "-D", "--defined-only", "-P", os.environ["GLVET_LIBRARY"])
        self.assertEqual({line.split()[0] for line in symbols.splitlines()}, self.promised)

    def test_the_header_declares_it(self) -> None:
        header = (ROOT / "include/glvet/glvet.h").read_text()
        self.assertEqual(set(re.findall(r"^GLVET_API [^(]*\b(glvet_\w+)\(", header, re.MULTILINE)), self.promised)

    def test_the_reference_names_every_function(self) -> None:
        words = set(re.findall(r"`(\w+)", (ROOT / "docs/api.md").read_text()))
        words |= {"glvet_options_" + word for word in words}  # as the table of setters has them
        self.assertEqual(self.promised - words, set())

    def test_the_manual_page_has_every_option(self) -> None:
        commands = ("", "check", "translate", "reflect", "preprocess", "tree", "batch")
        helps = "".join(output_of(os.environ["GLVET"], *command.split(), "--help") for command in commands)
        page = Path(os.environ["GLVET_MANUAL"]).read_text().replace("\\-", "-")
        option = re.compile(r"--[a-z][a-z0-9-]*")
        self.assertEqual(set(option.findall(page)), set(option.findall(helps)))

    def test_the_reference_and_the_types_have_every_option(self) -> None:
        rows = re.findall(r'^OPTION\(\.key = "([\w.]+)", \.flag = "(?:-\w,)?([\w-]+)"',
                          (ROOT / "api/options.def").read_text(), re.M)
        documented = re.findall(r"^\| (?:`-\w`, )?`(--[\w-]+)[^|]*\| `([\w.]+)` \|",
                                (ROOT / "docs/options.md").read_text(), re.M)
        self.assertEqual({(key, flag) for flag, key in documented}, set(rows))
        typed = set(re.findall(r"(\w+)\?:", (ROOT / "web/package/index.d.ts").read_text()))
        self.assertEqual({part for key, _ in rows for part in key.split(".")} - typed, set())

    def test_the_table_of_angle_options(self) -> None:
        labels = {"HONOURED": "Honoured", "SWITCH": "Honoured", "ALWAYS_ON": "Always on", "FAILS": "Fails"}
        flags = re.findall(r"^SH_(\w+)\((\w+)", (ROOT / "angle/include/GLSLANG/CompileOptions.def").read_text(), re.M)
        rows = re.findall(r"^\| (.*) \| (Honoured|Always on|Fails) \|", (ROOT / "docs/angle.md").read_text(), re.M)
        self.assertEqual({name: label for names, label in rows for name in re.findall(r"\w+", names)},
                         {name: labels[kind] for kind, name in flags})


if __name__ == "__main__":
    unittest.main()
