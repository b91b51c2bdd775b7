#!/usr/bin/env python3
"""Convert a CSV or TSV file to a Markdown table, and print it as JSON."""

from __future__ import annotations

import argparse
import csv
import io
import json
import re
import sys
from collections import Counter
from pathlib import Path

DELIMITERS = "\t;,|，"
NUMBER = re.compile(r"[-+−(]?[$€£¥]?\d[\d,.．'\s]*([eE][-+]?\d+)?[%$€£)]?")

Rows = list[tuple[int, list[str]]]  # Each row's line number and cells.


def parse(text: str, delimiter: str, strict: bool) -> Rows:
    """Return the rows that hold something."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    rows: Rows = []
    line = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line}: {error}; check the quotes in that row") from None
    return rows


def find_delimiter(text: str) -> str:
    """Return the delimiter that splits the most rows into the same number of cells."""

    def agreement(delimiter: str) -> tuple[int, int]:
        widths = Counter(len(cells) for _, cells in parse(text[:65536], delimiter, strict=False))
        return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))

    return max(DELIMITERS, key=agreement) if any(d in text for d in DELIMITERS) else ","


def escape(cell: str) -> str:
    """Keep a cell's text from being read as Markdown or HTML."""
    return re.sub(r"([\\|*_`<\[~]|&(?=#?\w+;))", r"\\\1", cell).replace("\n", "<br>")


def render(header: list[str], body: list[list[str]]) -> str:
    """Return the table, with columns of numbers aligned to the right."""
    rule = []
    for column in range(len(header)):
        values = [row[column] for row in body if row[column]]
        rule.append("---:" if values and all(map(NUMBER.fullmatch, values)) else "---")
    lines = [map(escape, header), rule, *(map(escape, row) for row in body)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def convert(text: str, delimiter: str | None, header_line: int | None) -> dict[str, object]:
    text = re.sub(r'"[ \t]*(\r\n?|\n)|\r\n?', lambda end: '"\n' if end[1] else "\n", text)
    if fenced := re.fullmatch(r"```\w*(\n.*\n)```\s*", text, re.DOTALL):  # Copied from a chat.
        text = fenced[1]
    if hint := re.match(r"sep=(.)\n", text):  # Excel's way to name the delimiter.
        delimiter, text = delimiter or hint[1], text[len("sep=,") :]
    rows = parse(text, delimiter or find_delimiter(text), strict=True)
    if header_line is None:
        # A title fills one cell, so the header is the first row that fills more.
        header_line = next((line for line, cells in rows if sum(map(bool, cells)) > 1), 1)
    above = [" ".join(filter(None, cells)) for line, cells in rows if line < header_line]
    rows = [row for row in rows if row[0] >= header_line]
    if not rows:
        raise ValueError("there are no rows to convert")
    width = len(rows[0][1])
    for line, cells in rows:
        if any(cells[width:]):
            raise ValueError(
                f"line {line} has {len(cells)} cells, but the header on line {rows[0][0]} has {width}; "
                "quote the value that holds the delimiter, or pass --delimiter or --header-line"
            )
    table = [cells + [""] * (width - len(cells)) for _, cells in rows]
    used = [column for column in range(width) if any(row[column] for row in table)]
    header, *body = [[row[column] for column in used] for row in table]
    return {"columns": header, "rows": len(body), "above_header": above, "markdown": render(header, body)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--delimiter", help="one character (default: taken from the file)")
    parser.add_argument("--header-line", type=int, help="the line of the column names (default: taken from the file)")
    parser.add_argument("--encoding", help="such as cp1252 or gb18030 (default: UTF-8 or UTF-16)")
    args = parser.parse_args()
    if args.delimiter and len(args.delimiter) > 1:
        parser.error("--delimiter must be one character")
    try:
        data = args.file.read_bytes()
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise ValueError("this is a workbook; export the sheet as CSV")
        result = convert(data.decode(args.encoding or json.detect_encoding(data)), args.delimiter, args.header_line)
    except UnicodeError:
        sys.exit(f"error: {args.file}: not {args.encoding or 'UTF-8'} text; pass --encoding, such as cp1252 or gb18030")
    except (OSError, ValueError, LookupError) as error:
        sys.exit(f"error: {args.file}: {error}")
    sys.stdout.reconfigure(encoding="utf-8")
    print(json.dumps(result, ensure_ascii=False, indent=2))


if __name__ == "__main__":
    main()
