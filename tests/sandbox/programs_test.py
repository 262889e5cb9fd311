"""Tests how programs find their worker, the command's flags, and unusual hosts.

The environment names the programs.
"""

import json
import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

GLVET, STAND_IN, WORKER, LIBRARY, HOST = (os.environ[key] for key in ("GLVET", "STAND_IN", "WORKER", "LIBRARY", "HOST"))

# LeakSanitizer traces its process from a child, which can't see it from inside another PID namespace.
NO_LEAK_CHECK = "ASAN_OPTIONS=detect_leaks=0"


def run(*command: str | Path, stdin: str = "void main() {}") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


def check(*flags: str) -> subprocess.CompletedProcess[str]:
    return run(GLVET, "check", "--stage", "vertex", "-", *flags)


def request(body: str) -> str:
    return json.dumps({"spec": "webgl1", "vertex": f"void main() {{ {body}; }}"}) + "\n"


def ask(batch: subprocess.Popen[str], body: str) -> str:
    assert batch.stdin and batch.stdout
    batch.stdin.write(request(body))
    batch.stdin.flush()
    return str(batch.stdout.readline())


def children_of(pid: int) -> list[int]:
    statuses = run("sh", "-c", "cat /proc/[0-9]*/status").stdout.split("Name:")
    return [int(status.split("\nPid:")[1].split()[0]) for status in statuses if f"\nPPid:\t{pid}\n" in status]


@contextmanager
def started(*command: str) -> Iterator[subprocess.Popen[str]]:
    """A batch that has served one request."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as batch:
        assert json.loads(ask(batch, ""))["ok"]
        yield batch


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
            with started(GLVET, "batch", *flags) as batch:
                workers = children_of(batch.pid)
                self.assertEqual(len(workers), filters)
                for worker in workers:
                    self.assertRegex(Path(f"/proc/{worker}/status").read_text(),
                                     r"(?s)^Name:\tglvet-worker\n.*CapPrm:\t0+\n.*Seccomp:\t2\n")

    def test_a_batch_goes_on_after_a_failure(self) -> None:
        acts = ("crash", "spin", "undeclared", "")
        lines = "".join(map(request, acts))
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

    def test_the_shared_library_outlives_the_main_thread(self) -> None:
        done = run(HOST, "as the last thread")
        self.assertEqual((done.returncode, done.stdout), (0, ""))

    def test_malloc_may_ask_for_huge_pages(self) -> None:
        # The worker is given no environment, so a script stands in for a C library with these defaults.
        worker = self.folder / "worker"
        for pages in (1, 2):
            worker.write_text(f'#!/bin/sh\nGLIBC_TUNABLES=glibc.malloc.hugetlb={pages} exec "{WORKER}" "$@"\n')
            worker.chmod(0o755)
            done = run(GLVET, "check", "--stage", "vertex", "-", "--worker", worker,
                       stdin="void main() { float x;" + "x += x;" * 50_000 + "}" + " " * (4 << 20))
            self.assertEqual(done.returncode, 0, done.stderr)


class UnusualHosts(unittest.TestCase):
    def allowed(self, prefix: str) -> list[str]:
        if run(*prefix.split(), "true").returncode != 0:
            self.skipTest(f"this system forbids {prefix}")
        return prefix.split()

    def test_a_high_priority_is_not_passed_on(self) -> None:
        one_core = f"taskset -c {min(os.sched_getaffinity(0))}"
        for policy in ("--fifo", "--rr"):
            prefix = self.allowed(f"{one_core} nice -n -30 chrt {policy} 1")
            with started(*prefix, GLVET, "batch", "--worker", STAND_IN, "--deadline", "1000") as batch:
                [worker] = children_of(batch.pid)
                self.assertEqual(os.sched_getscheduler(worker), os.SCHED_OTHER)
                self.assertGreaterEqual(os.getpriority(os.PRIO_PROCESS, worker), 0)
                self.assertIn("deadline of 1000 ms", ask(batch, "spin"))

    def test_soft_limits_stay(self) -> None:
        with started("prlimit", "--cpu=7:", "--stack=1048576:", GLVET, "batch") as batch:
            limits = Path(f"/proc/{children_of(batch.pid)[0]}/limits").read_text()
        self.assertRegex(limits, r"(?s)cpu time +7 +7 .*stack size +1048576 +1048576 ")

    def test_a_new_pid_namespace(self) -> None:
        for forks in ("", "--fork"):
            prefix = self.allowed(f"env {NO_LEAK_CHECK} unshare --user --map-root-user --pid {forks}")
            with started(*prefix, GLVET, "batch", "--worker", STAND_IN, "--deadline", "1000") as batch:
                for act, reply in (("crash", "crashed"), ("spin", "deadline"), ("", '"ok":true')):
                    self.assertIn(reply, ask(batch, act))
                children = [os.pidfd_open(child) for child in children_of(batch.pid)]
            for child in children:
                self.assertTrue(select.select([child], [], [], 20)[0], "a worker outlived its host")
                os.close(child)
            done = run(*prefix, GLVET, "check", "-j", "2", Path(__file__).parent.parent / "examples")
            self.assertEqual((done.returncode, done.stderr), (0, "checked 2 shaders: 2 valid\n"))

    def test_a_frozen_host_and_worker_lose_no_time(self) -> None:
        with started(GLVET, "batch", "--deadline", "1000") as batch:
            assert batch.stdin and batch.stdout
            [worker] = children_of(batch.pid)
            os.kill(worker, signal.SIGSTOP)
            batch.stdin.write(request(""))
            batch.stdin.flush()
            time.sleep(0.1)
            batch.send_signal(signal.SIGSTOP)
            time.sleep(1.2)
            batch.send_signal(signal.SIGCONT)
            time.sleep(0.1)
            os.kill(worker, signal.SIGCONT)
            self.assertTrue(json.loads(batch.stdout.readline())["ok"])


if __name__ == "__main__":
    unittest.main()
