#!/usr/bin/env python3
"""Writes the manual page, with the library's options in place of each @SCOPE@ line: TEMPLATE OPTIONS.def OUTPUT"""

import re
import sys
from pathlib import Path

Row = dict[str, str]


def read_rows(table: str) -> list[Row]:
    """Gives each row's columns that are a string literal or one word."""
    column = re.compile(r'\.(\w+) = (?:"([^"]*)"|(\w+))')
    return [{name: text or word for name, text, word in column.findall(row)}
            for row in re.split(r"^OPTION\(", table, flags=re.M)[1:]]


def escape(text: str) -> str:
    return text.replace("\\", "\\e").replace("-", "\\-")


def entry(flags: str, syntax: str, meaning: str) -> str:
    names = ", ".join(f"\\fB{escape(flag)}\\fR" for flag in flags.split(","))
    value = f" \\fI{escape(syntax)}\\fR" if syntax else ""
    return f".TP\n{names}{value}\n\\&{escape(meaning)}.\n"


def entries(row: Row) -> str:
    off = entry(row["off_flag"], row["syntax"], "Turn one off") if "off_flag" in row else ""
    return entry(row["flag"], row["syntax"], row["help"]) + off


def main() -> None:
    template, table, output = map(Path, sys.argv[1:])
    rows = read_rows(table.read_text(encoding="utf-8"))
    page = re.sub(r"^@(\w+)@\n", lambda line: "".join(entries(row) for row in rows if row["scope"] == line[1]),
                  template.read_text(encoding="utf-8"), flags=re.M)
    output.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
