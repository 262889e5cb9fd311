"""Tests `check --format`, reading each report as its consumer does. GLVET names the command."""

import json
import unittest
from typing import Any
from urllib.parse import unquote, urlparse

from command_test import BAD, EMPTY, InFolder

ODD_NAME = "a,b:c%0A #é\n::error::.vert"
# Neither #line, a lone CR nor the mark counts, and each of the two characters is one column.
SHIFTED = "\ufeff#line 90\r\n// a\r// b\nvoid main() { /* é😀 */ oops; }\n"


def read_command(line: str) -> tuple[str, dict[str, str], str]:
    """GitHub's runner: the head ends at the second '::', and only these escapes are decoded, '%25' last."""

    def decode(text: str, special: str) -> str:
        for character in special + "%":
            text = text.replace(f"%{ord(character):02X}", character)
        return text

    nothing, head, message = line.split("::", 2)
    assert not nothing
    command, properties = head.split(" ", 1)
    pairs = (pair.split("=", 1) for pair in properties.split(","))
    return command, {key: decode(value, "\r\n:,") for key, value in pairs}, decode(message, "\r\n")


class Github(InFolder):
    def commands(self, status: int, *files: str) -> list[tuple[str, dict[str, str], str]]:
        report = self.glvet(status, "check", "--format", "github", *files).stdout
        return [read_command(line) for line in report.splitlines()]

    def test_place(self) -> None:
        [(command, properties, message)] = self.commands(1, "./" + self.write("a.vert", SHIFTED))
        self.assertEqual((command, message), ("error", "a.vert:3:24: 'oops' is not declared"))
        self.assertEqual(properties, {"file": "a.vert", "line": "3", "endLine": "3", "col": "24", "endColumn": "27",
                                      "title": "glvet undeclared-identifier"})

    def test_far_into_a_file_and_across_lines(self) -> None:
        [(_, properties, _)] = self.commands(1, self.write("a.vert", "// é\n" * 3000 + " " * 9000 + BAD))
        self.assertEqual((properties["line"], properties["col"]), ("3001", "9015"))
        [(_, properties, _)] = self.commands(1, self.write("a.vert", "#version 300 es\nvoid main() { oo\\\nps; }"))
        self.assertEqual((properties["line"], properties["endLine"], "col" in properties), ("2", "3", False))

    def test_names_and_messages_stay_text(self) -> None:
        [(_, properties, message)] = self.commands(1, self.write(ODD_NAME, "#error 5%0A::x\n" + EMPTY))
        self.assertEqual(properties["file"], ODD_NAME)
        self.assertRegex(message, r"%0A ?: ?: ?x")

    def test_warnings_notes_and_unreadable_files(self) -> None:
        warning, error, unreadable = self.commands(
            2, self.write("a.vert", "#extension GL_none : enable\n" + EMPTY),
            self.write("b.vert", "float x;\nfloat x;\n" + EMPTY), self.write("c.vert", EMPTY.encode("utf-16")))
        self.assertEqual(warning[0], "warning")
        self.assertIn("\nb.vert:1:7: note: ", error[2])
        self.assertEqual(unreadable[:2], ("error", {"file": "c.vert", "title": "glvet"}))
        self.assertEqual(self.commands(0, self.write("d.vert", EMPTY)), [])


class Sarif(InFolder):
    def run_of(self, status: int, *arguments: str) -> Any:
        log = json.loads(self.glvet(status, "check", "--format", "sarif", *arguments).stdout)
        self.assertEqual(log["version"], "2.1.0")
        [run] = log["runs"]
        rules = [rule["id"] for rule in run["tool"]["driver"]["rules"]]
        self.assertCountEqual(rules, {result["ruleId"] for result in run["results"]})
        self.assertEqual(run["invocations"][0]["executionSuccessful"], status < 2)
        return run

    def test_place(self) -> None:
        run = self.run_of(1, self.write("a.vert", SHIFTED), self.write("b.vert", BAD))
        self.assertEqual((run["columnKind"], len(run["results"])), ("unicodeCodePoints", 2))
        self.assertEqual(run["results"][0], {
            "ruleId": "undeclared-identifier", "level": "error", "message": {"text": "'oops' is not declared"},
            "locations": [{"physicalLocation": {
                "artifactLocation": {"uri": "a.vert"},
                "region": {"startLine": 3, "startColumn": 24, "endLine": 3, "endColumn": 28}}}]})

    def test_names_and_messages_stay_text(self) -> None:
        self.write(ODD_NAME, "#error {0} [a](b)\n" + EMPTY)
        for path, scheme in ((ODD_NAME, ""), (str(self.folder / ODD_NAME), "file")):
            [result] = self.run_of(1, path)["results"]
            uri = urlparse(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"])
            self.assertEqual((uri.scheme, unquote(uri.path)), (scheme, path))
            self.assertIn(r"{{0}}\[a\](b)", result["message"]["text"].replace(" ", ""))

    def test_a_link_points_at_both_files(self) -> None:
        pair = self.write("a.vert", "uniform vec2 v;" + EMPTY), self.write("a.frag", "uniform lowp vec3 v;" + EMPTY)
        [result] = self.run_of(1, "--link", *pair)["results"]
        places = result["locations"] + result["relatedLocations"]
        self.assertCountEqual([place["physicalLocation"]["artifactLocation"]["uri"] for place in places], pair)

    def test_valid_and_unreadable_files(self) -> None:
        self.assertEqual(self.run_of(0, self.write("a.vert", EMPTY))["results"], [])
        [invocation] = self.run_of(2, self.write("b.vert", EMPTY.encode("utf-16")))["invocations"]
        [failure] = invocation["toolExecutionNotifications"]
        self.assertIn("UTF-16", failure["message"]["text"])
        self.assertIn("sarif", self.glvet(2, "check", "--format", "xml", "a.vert").stderr)


if __name__ == "__main__":
    unittest.main()
