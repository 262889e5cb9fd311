"""Asks CMake for the package by version. VERSION_FILE names the built glvet-config-version.cmake."""

import os
import re
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path


def is_found(wanted: str, pointer_size: int = struct.calcsize("P")) -> bool:
    """Whether `find_package(glvet WANTED)` takes a version 1.2.3."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        text = Path(os.environ["VERSION_FILE"]).read_text()
        (folder / "glvet-config-version.cmake").write_text(re.sub(r'"\d+\.\d+\.\d+"', '"1.2.3"', text))
        (folder / "glvet-config.cmake").touch()
        (folder / "find.cmake").write_text(f"set(CMAKE_SIZEOF_VOID_P {pointer_size})\n"
                                           f"find_package(glvet {wanted} REQUIRED PATHS {folder} NO_DEFAULT_PATH)")
        return subprocess.run(["cmake", "-P", folder / "find.cmake"], capture_output=True).returncode == 0


class Versions(unittest.TestCase):
    def test_taken(self) -> None:
        for wanted in ("", "0.1", "1.2.3", "1.2.3 EXACT", "1...2", "1...1.2.3", "1.2.3...<1.2.4"):
            self.assertTrue(is_found(wanted), wanted)

    def test_passed_over(self) -> None:
        for wanted in ("1.3", "1.2 EXACT", "0.1...1.2", "1...<1.2.3", "1.3...2"):
            self.assertFalse(is_found(wanted), wanted)
        self.assertFalse(is_found("1.2", pointer_size=2))


if __name__ == "__main__":
    unittest.main()
