"""Tests how programs find their worker, and the command's flags. The environment names the programs."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

GLVET, STAND_IN, WORKER, LIBRARY, HOST = (os.environ[key] for key in ("GLVET", "STAND_IN", "WORKER", "LIBRARY", "HOST"))


def run(*command: str | Path, stdin: str = "void main() {}") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


def check(*flags: str) -> subprocess.CompletedProcess[str]:
    return run(GLVET, "check", "--stage", "vertex", "-", *flags)


class Command(unittest.TestCase):
    def test_a_missing_sandbox_is_an_error(self) -> None:
        done = check("--worker", "/no/such/worker")
        self.assertEqual(done.returncode, 3)
        self.assertRegex(done.stderr, "cannot set up the sandbox: cannot open /no/such/worker.*--no-sandbox")

    def test_flags(self) -> None:
        self.assertEqual(check("--no-sandbox").returncode, 0)
        self.assertEqual(check("--deadline", "0").returncode, 2)
        self.assertEqual(check("--no-sandbox", "--deadline", "5").returncode, 2)

    def test_the_sandbox_is_the_default(self) -> None:
        for flags, filters in (((), 1), (("--no-sandbox",), 0)):
            with subprocess.Popen([GLVET, "batch", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as batch:
                assert batch.stdin and batch.stdout
                batch.stdin.write(b"{}\n")
                batch.stdin.flush()
                batch.stdout.readline()
                statuses = run("sh", "-c", "cat /proc/[0-9]*/status").stdout.split("Name:")
                workers = [status for status in statuses if f"\nPPid:\t{batch.pid}\n" in status]
                self.assertEqual(len(workers), filters)
                for worker in workers:
                    self.assertRegex(worker, r"(?s)^\tglvet-worker\n.*CapPrm:\t0+\n.*Seccomp:\t2\n")

    def test_a_batch_goes_on_after_a_failure(self) -> None:
        acts = ("crash", "spin", "undeclared", "")
        lines = "".join(json.dumps({"spec": "webgl1", "vertex": f"void main() {{ {act}; }}"}) + "\n" for act in acts)
        done = run(GLVET, "batch", "--worker", STAND_IN, "--deadline", "1000", stdin=lines)
        crashed, late, refused, valid = map(json.loads, done.stdout.splitlines())
        self.assertIn("crashed", crashed["error"])
        self.assertIn("deadline of 1000 ms", late["error"])
        self.assertFalse(refused["vertex"]["ok"] or "error" in refused)
        self.assertTrue(valid["ok"])


class Elsewhere(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_the_static_library_needs_no_other_file(self) -> None:
        self.assertEqual(run(shutil.copy(GLVET, self.folder), "check", "--stage", "vertex", "-").returncode, 0)

    def test_the_shared_library_looks_beside_itself(self) -> None:
        def host() -> subprocess.CompletedProcess[str]:
            environment = {"LD_LIBRARY_PATH": "a prefix"}
            return subprocess.run([HOST], cwd=self.folder, env=environment, capture_output=True, text=True)

        libraries = self.folder / "a prefix"
        (libraries / "glvet").mkdir(parents=True)
        shutil.copy(LIBRARY, libraries / Path(LIBRARY).name.rsplit(".", 2)[0])  # as its soname
        self.assertIn("a prefix/glvet/glvet-worker: No such file", host().stdout)
        shutil.copy(WORKER, libraries / "glvet")
        self.assertEqual(host().returncode, 0)
        (libraries / "glvet" / "glvet-worker").rename(libraries / "glvet-worker")
        self.assertEqual(host().returncode, 0)


if __name__ == "__main__":
    unittest.main()
