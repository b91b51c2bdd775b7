#!/usr/bin/env python3
"""Merge Markdown notes into one document, and describe the result as JSON."""

from __future__ import annotations

import argparse
import json
import re
import sys
from pathlib import Path

FRONT_MATTER = re.compile(r"\A---[ \t]*\n[\w-]+:.*?\n---[ \t]*$", re.DOTALL | re.MULTILINE)
FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
UNDERLINE = re.compile(r" {0,3}(=+|-+)\s*")
RELATIVE_LINK = re.compile(r"\]\((?![a-zA-Z][\w+.-]*:|[/#])([^()\s]+)")


def natural_order(path: Path) -> list[str | int]:
    """Sort "2.md" before "10.md"."""
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", path.name.lower())]


def find_notes(sources: list[Path], output: Path) -> list[Path]:
    notes: dict[Path, Path] = {}
    for source in sources:
        found = [source]
        if source.is_dir():
            found = [path for path in sorted(source.iterdir()) if path.suffix.lower() in (".md", ".markdown")]
        for note in sorted(found, key=natural_order):
            notes.setdefault(note.resolve(), note)
    if output.resolve() in notes:
        raise ValueError(f"{output} is one of the notes; choose an output path outside them")
    if not notes:
        raise ValueError("no .md files in " + ", ".join(map(str, sources)))
    return list(notes.values())


def read_lines(note: Path) -> list[str]:
    data = note.read_bytes()
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise ValueError(f"{note} is not UTF-8 text; save it as UTF-8") from None
    return FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", text)).strip("\n").split("\n")


def outline(lines: list[str]) -> tuple[list[tuple[int, str]], list[str]]:
    """Return each line with its heading level (0 for none), and the relative links."""
    marked: list[tuple[int, str]] = []
    links: list[str] = []
    fence = ""
    after_title = False  # Whether an underline here would make the last line a heading.
    for line in lines:
        level, may_be_title = 0, False
        if fence:
            if line.strip().startswith(fence) and not line.strip().strip(fence[0]):
                fence = ""
        elif opening := FENCE.match(line):
            fence = opening[1]
        elif heading := HEADING.match(line):
            level, line = len(heading[1]), heading[2].strip()
        elif after_title and UNDERLINE.fullmatch(line):
            level, line = (1 if "=" in line else 2), marked.pop()[1].strip()
        else:
            links += RELATIVE_LINK.findall(line)
            starts_block = not marked or marked[-1][0] > 0 or not marked[-1][1].strip()
            may_be_title = starts_block and bool(re.match(r"(?!\d+[.)] )\w", line))
        marked.append((level, line))
        after_title = may_be_title
    if fence:  # Left open, it would swallow the next note.
        marked.append((0, fence))
    return marked, links


def section(marked: list[tuple[int, str]], name: str) -> tuple[str, str]:
    """Return a note's title, and the note as a section under that title."""
    title = name
    if marked[0][0] == 1:
        title, marked = marked[0][1], marked[1:]
    shift = 3 - min((level for level, _ in marked if level), default=3)
    body = "\n".join(f"{'#' * min(level + shift, 6)} {line}" if level else line for level, line in marked)
    return title, "\n\n".join([f"## {title}", body.strip("\n")]).rstrip()


def merge(sources: list[Path], output: Path, title: str, force: bool) -> dict[str, object]:
    if output.exists() and not force:
        raise ValueError(f"{output} exists; choose another path, or pass --force to replace it")
    parts = [f"# {title}"]
    notes = []
    for note in find_notes(sources, output):
        marked, links = outline(read_lines(note))
        note_title, text = section(marked, note.stem)
        parts.append(text)
        notes.append({"file": note.name, "title": note_title, "relative_links": links})
    output.write_bytes(("\n\n".join(parts) + "\n").encode())
    return {"output": str(output), "notes": notes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=Path, help="notes, or folders of notes, in the order wanted")
    parser.add_argument("--output", required=True, type=Path, help="the file to write")
    parser.add_argument("--title", default="Notes", help="the document's heading (default: Notes)")
    parser.add_argument("--force", action="store_true", help="replace the output file if it exists")
    args = parser.parse_args()
    try:
        result = merge(args.sources, args.output, args.title, args.force)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    sys.stdout.reconfigure(encoding="utf-8")
    print(json.dumps(result, ensure_ascii=False, indent=2))


if __name__ == "__main__":
    main()
