"""Tests how the command hands over binary code. GLVET names the command."""

import base64
import json
import os
import pty
import select
import subprocess
import unittest
from pathlib import Path

from command_test import FRAGMENT, GLVET, VERTEX, InFolder

MAGIC = bytes([0x03, 0x02, 0x23, 0x07])
TO_SPIRV = ["--to", "spirv"]


class BinaryCode(InFolder):
    def test_files_json_and_batch_hold_the_same_modules(self) -> None:
        self.glvet(0, "translate", VERTEX, FRAGMENT, *TO_SPIRV, "-o", "vertex", "-o", "fragment")
        request = {"spec": "webgl2", "target": "spirv", "vertex": Path(VERTEX).read_text(), "fragment": Path(FRAGMENT).read_text()}
        for done in (self.glvet(0, "translate", VERTEX, FRAGMENT, *TO_SPIRV, "--json"),
                     self.glvet(0, "batch", stdin=json.dumps(request))):
            reply = json.loads(done.stdout)
            self.assertEqual(list(reply["link"]["bindings"]), ["buffers", "uniforms", "constants", "textures", "inputs", "outputs"])
            for stage in ("vertex", "fragment"):
                module = (self.folder / stage).read_bytes()
                self.assertEqual(module[:4], MAGIC)
                self.assertEqual(base64.b64decode(reply[stage]["code"], validate=True), module)

    def test_a_pipe_takes_one_module_and_not_two(self) -> None:
        self.glvet(0, "translate", VERTEX, *TO_SPIRV, "-o", "alone")
        self.assertEqual(subprocess.check_output([GLVET, "translate", VERTEX, *TO_SPIRV]), (self.folder / "alone").read_bytes())
        self.assertEqual(self.glvet(2, "translate", VERTEX, FRAGMENT, *TO_SPIRV).stdout, "")

    def test_a_terminal_gets_none(self) -> None:
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        for arguments in ([VERTEX], [VERTEX, "-o", "-"], [VERTEX, "-o", "/dev/stdout"], [VERTEX, "-o", os.ttyname(theirs)],
                          [VERTEX, FRAGMENT, "-o", "first", "-o", os.ttyname(theirs)]):
            done = subprocess.run([GLVET, "translate", *TO_SPIRV, *arguments], cwd=self.folder, stdout=theirs,
                                  stderr=subprocess.PIPE, text=True, check=False)
            self.assertEqual(done.returncode, 2, arguments)
            self.assertIn("is not written to a terminal", done.stderr)
            self.assertEqual(select.select([ours], [], [], 0)[0], [], arguments)
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
