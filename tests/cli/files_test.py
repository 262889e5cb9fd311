"""Tests that the command loses no data and skips no file, whatever a path leads to. GLVET names the command."""

import fcntl
import json
import os
import re
import signal
import subprocess
import sys
import termios
import time
import unittest
from pathlib import Path

from command_test import BAD, EMPTY, FRAGMENT, GLVET, VERTEX, InFolder

ONE = f"translate '{VERTEX}' --to essl"
PAIR = f"translate '{VERTEX}' '{FRAGMENT}' --to essl"
# Root may read and write any file until it gives that up.
AS_USER = "setpriv --bounding-set=-dac_override,-dac_read_search" if os.getuid() == 0 else ""


def bytes_waiting(pipe: int) -> int:
    return int.from_bytes(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)), sys.byteorder)


class InShell(InFolder):
    def shell(self, status: int, arguments: str, before: str = "") -> subprocess.CompletedProcess[str]:
        done = subprocess.run(["sh", "-c", f'{before} "$GLVET" {arguments}'], cwd=self.folder, capture_output=True,
                              encoding="utf-8")
        self.assertEqual(done.returncode, status, f"{arguments}: {done.stderr}")
        return done

    def link(self, name: str, target: str) -> Path:
        (self.folder / name).symlink_to(target)
        return self.folder / name

    def names(self) -> list[str]:
        return sorted(os.listdir(self.folder))


class Destinations(InShell):
    def test_an_open_file_is_written_where_it_stands(self) -> None:
        code = self.shell(0, ONE).stdout
        self.link("alias", "/dev/stdout")
        for output in ("/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/3 3>>log", "/proc/self/fd/1 >>log",
                       "alias >>log", "/dev//./fd/../fd/1 >>log"):
            self.write("log", "before\n")
            self.shell(0, f"{ONE} -o {output}")
            self.assertEqual(self.read("log"), "before\n" + code, output)
        self.shell(0, f"{ONE} -o /dev/stdout; echo after; }} >log", before="{ echo before;")
        self.assertEqual(self.read("log"), f"before\n{code}after\n")
        with open(self.folder / self.write("log", "before\n"), "a") as log:
            self.shell(0, f"{ONE} -o /proc/{os.getpid()}/fd/{log.fileno()}")
        self.assertEqual(self.read("log"), "before\n" + code)

    def test_a_descriptor_must_be_open_for_writing(self) -> None:
        self.write("kept", "before")
        for output in ("/dev/stdin <kept", *(f"/dev/fd/{number}" for number in range(3, 14))):
            self.assertIn("Bad file descriptor", self.shell(2, f"{ONE} -o {output}").stderr)
        self.assertEqual(self.read("kept"), "before")

    def test_two_names_for_one_output_are_refused(self) -> None:
        self.link("here", ".")
        self.link("alias", "same")
        for exists in (False, True):
            for other in ('"$PWD/same"', "./same", "here/same", "alias", f"../{self.folder.name}/same"):
                self.assertIn("of its own", self.shell(2, f"{PAIR} -o same -o {other}").stderr)
                self.assertEqual((self.folder / "same").exists(), exists)
            self.write("same", "before")
        for outputs in ("-o - -o same >>same", "-o same -o /dev/fd/3 3>>same", "-o - -o /dev/stdout"):
            self.assertIn("of its own", self.shell(2, f"{PAIR} {outputs}").stderr)
        self.assertEqual(self.read("same"), "before")

    def test_dots_after_a_link_lead_elsewhere(self) -> None:
        (self.folder / "far/inner").mkdir(parents=True)
        self.link("link", "far/inner")
        self.shell(0, f"{PAIR} -o out -o link/../out")
        self.assertEqual(["gl_Position" in self.read(name) for name in ("out", "far/out")], [True, False])

    def test_the_input_is_never_replaced(self) -> None:
        self.link("alias", self.write("a.vert", EMPTY))
        for files in ("a.vert -o alias", "- -o a.vert <a.vert", "/dev/stdin -o a.vert <a.vert"):
            self.assertIn("replace the input", self.shell(2, f"translate --to essl --stage vertex {files}").stderr)
        self.assertEqual(self.read("a.vert"), EMPTY)

    def test_a_read_only_file_stays(self) -> None:
        (self.folder / self.write("kept", "before")).chmod(0o444)
        self.link("alias", "kept")
        for arguments in (f"{ONE} -o kept", f"{ONE} -o alias", f"{PAIR} -o new -o kept"):
            self.assertIn("Permission denied", self.shell(2, arguments).stderr)
        (self.folder / "kept").chmod(0o464)
        self.shell(2, f"{ONE} -o kept", before=AS_USER)
        self.assertEqual((self.read("kept"), self.names()), ("before", ["alias", "kept"]))

    def test_a_link_stays_a_link(self) -> None:
        (self.folder / "far").mkdir()
        links = [self.link("first", "far/second"), self.link("far/second", "new"), self.link("loop", "loop"),
                 self.link("lost", "no/file")]
        self.shell(0, f"{ONE} -o first")
        self.assertEqual(self.read("far/new"), self.shell(0, ONE).stdout)
        for output in ("loop", "lost", "no/../new", "new/", "far/new/", "''"):
            self.assertIn("cannot write", self.shell(2, f"{ONE} -o {output}").stderr)
        self.assertTrue(all(link.is_symlink() for link in links))
        self.assertEqual(self.names(), ["far", "first", "loop", "lost"])

    @unittest.skipUnless(os.getuid() == 0, "only root can give a file away")
    def test_a_replaced_file_keeps_its_owner(self) -> None:
        os.chown(self.folder / self.write("out", "before"), 1234, 5678)
        self.shell(0, f"{ONE} -o out")
        status = (self.folder / "out").stat()
        self.assertEqual((status.st_uid, status.st_gid), (1234, 5678))

    def test_a_signal_leaves_no_temporary_file(self) -> None:
        self.write("out", "before")
        self.write("a.vert", EMPTY)
        self.write("a.frag", "uniform lowp vec4 u; void main() { gl_FragColor = u;" + "gl_FragColor += u;" * 5_000 + "}")
        os.mkfifo(self.folder / "pipe")
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            with subprocess.Popen([GLVET, *"translate a.vert a.frag --to essl -o out -o pipe".split()], cwd=self.folder,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as command:
                reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
                while bytes_waiting(reader) == 0 and command.poll() is None:
                    time.sleep(0.01)
                command.send_signal(number)  # The code is longer than the pipe, so the command is still writing.
                command.wait()
                os.close(reader)
            self.assertEqual(command.returncode, -number)
            self.assertEqual((self.read("out"), self.names()), ("before", ["a.frag", "a.vert", "out", "pipe"]))

    def test_a_limit_on_size_leaves_the_old_file(self) -> None:
        self.write("out", "before")
        self.assertIn("too large", self.shell(2, f"{ONE} --no-sandbox -o out", before="ulimit -f 0;").stderr)
        self.assertEqual((self.read("out"), self.names()), ("before", ["out"]))


class NonBlocking(InShell):
    def test_output_waits_for_its_reader(self) -> None:
        self.write("a.frag", "uniform lowp vec4 u; void main() { gl_FragColor = u;" + "gl_FragColor += u;" * 5_000 + "}")
        for arguments, stream in (("translate a.frag --to essl", "stdout"), ("check " + "gone.vert " * 2_000, "stderr"),
                                  ("translate a.frag --to essl -o /dev/stdout", "stdout")):
            ours, theirs = os.pipe()
            os.set_blocking(theirs, False)
            with subprocess.Popen([GLVET, *arguments.split()], cwd=self.folder, stdout=theirs, stderr=theirs) as command:
                os.close(theirs)
                while bytes_waiting(ours) < 60_000 and command.poll() is None:
                    time.sleep(0.01)
                time.sleep(0.1)
                with open(ours) as pipe:
                    text = pipe.read()
            self.assertGreater(len(text), 1 << 16)
            self.assertEqual(text, getattr(self.shell(command.returncode, arguments), stream))

    def test_input_waits_for_its_writer(self) -> None:
        request = json.dumps({"spec": "webgl1", "vertex": EMPTY}) + "\n"
        for arguments, text in (("check --json --stage vertex -", EMPTY), ("batch", request)):
            theirs, ours = os.pipe()
            os.set_blocking(theirs, False)
            os.write(ours, text[:5].encode())
            with subprocess.Popen([GLVET, *arguments.split()], stdin=theirs, stdout=subprocess.PIPE) as command:
                while bytes_waiting(theirs) > 0:
                    time.sleep(0.01)
                time.sleep(0.1)
                os.write(ours, text[5:].encode())
                os.close(ours)
                self.assertTrue(json.loads(command.communicate()[0])["ok"])
            os.close(theirs)


class Search(InShell):
    def test_a_bad_entry_costs_only_itself(self) -> None:
        for name in ("s/a.vert", "s/shut/b.vert", "s/blind/c.vert", "s/blind/notes.txt", "empty/notes.txt"):
            self.write(name, EMPTY)
        self.write("s/z.vert", BAD)
        for name, target in {"loop.vert": "loop.vert", "gone.frag": "no", "gone.glsl": "no", "gone.txt": "no",
                             "up.vert": ".."}.items():
            self.link(f"s/{name}", target)
        os.mkfifo(self.folder / "s/pipe.vert")
        for name, mode in (("s/shut", 0), ("s/blind", 0o400)):
            (self.folder / name).chmod(mode)
            self.addCleanup((self.folder / name).chmod, 0o700)
        blamed = ["empty", "s/blind/c.vert", "s/gone.frag", "s/gone.glsl", "s/loop.vert", "s/pipe.vert", "s/shut"]

        errors = self.shell(2, "check empty s", before=AS_USER).stderr
        self.assertEqual(re.findall(r"^glvet: error: [^']*'(.*)'", errors, re.M), blamed)
        self.assertTrue(errors.endswith("checked 9 shaders: 1 valid, 1 refused, 7 unusable\n"), errors)
        replies = map(json.loads, self.shell(2, "check --json empty s", before=AS_USER).stdout.splitlines())
        self.assertEqual([reply["file"] for reply in replies if "error" in reply], blamed)
        report = self.shell(2, "check --format github empty s", before=AS_USER).stdout
        self.assertEqual(re.findall(r"file=([^,]+)", report), [*blamed, "s/z.vert"])

    def test_a_pairs_report_blames_the_file_that_is_missing(self) -> None:
        report = self.glvet(2, "check", "--format", "github", "--link", VERTEX, "gone.frag").stdout
        self.assertIn(" file=gone.frag,", report)

    def test_a_report_names_the_file_that_was_read(self) -> None:
        (self.folder / "far/inner").mkdir(parents=True)
        self.write("z.frag", BAD)
        self.write("far/z.frag", BAD)
        self.link("link", "far/inner")
        self.link("near", "far")
        real = self.folder.resolve()
        for given, named in {
            "link/../z.frag": "far/z.frag", "./link/.//../../z.frag": "z.frag", "near/../z.frag": "z.frag",
            "far/inner/../z.frag": "far/z.frag", "near/inner/../z.frag": "near/z.frag", "link/..": "far/z.frag",
            f"{real}/link/../z.frag": f"{real}/far/z.frag", f"../{real.name}/z.frag": f"../{real.name}/z.frag",
        }.items():
            self.assertIn(f" file={named},", self.glvet(1, "check", "--format", "github", given).stdout)
            self.assertIn(f'"{"file://" * named.startswith("/")}{named}"',
                          self.glvet(1, "check", "--format", "sarif", given).stdout)
        self.assertIn(" file=no/../z.frag,", self.glvet(2, "check", "--format", "github", "no/../z.frag").stdout)


if __name__ == "__main__":
    unittest.main()
