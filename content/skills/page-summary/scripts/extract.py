#!/usr/bin/env python3
"""Print the title and readable text of a web page as JSON."""

from __future__ import annotations

import argparse
import json
import re
import sys
import urllib.parse
import urllib.request
from html.parser import HTMLParser
from http.client import HTTPException
from pathlib import Path

MAX_BYTES = 5_000_000
TIMEOUT_SECONDS = 20
SKIPPED = {"script", "style", "noscript", "template", "svg", "nav", "footer", "aside", "button"}
BLOCKS = set("p div section article main header br li dt dd tr pre blockquote h1 h2 h3 h4 h5 h6".split())


class Page(HTMLParser):
    """Collects a page's words, without its scripts and navigation."""

    def __init__(self) -> None:
        super().__init__()
        self.title = ""
        self.parts: list[str] = []
        self.main_parts: list[str] = []
        self.depth = dict.fromkeys([*SKIPPED, "title", "main", "article"], 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in self.depth:
            self.depth[tag] += 1
        if tag in BLOCKS:
            self.add("\n")
        elif tag in ("td", "th"):
            self.add(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in BLOCKS:
            self.add("\n")
        if self.depth.get(tag):
            self.depth[tag] -= 1

    def handle_data(self, data: str) -> None:
        if not self.depth["title"]:
            self.add(re.sub(r"\s+", " ", data))
        elif not self.depth["svg"]:
            self.title += data

    def add(self, text: str) -> None:
        if not any(self.depth[tag] for tag in SKIPPED):
            self.parts.append(text)
            if self.depth["main"] or self.depth["article"]:
                self.main_parts.append(text)

    def text(self) -> str:
        """Return a line for each block of the main content, or else of the whole page."""
        content = "".join(self.main_parts).strip() or "".join(self.parts)
        return "\n".join(" ".join(line.split()) for line in content.splitlines() if line.strip())


def load(source: str) -> tuple[bytes, str | None]:
    """Return the page's bytes, and the charset that its server names."""
    if "://" not in source:
        with Path(source).open("rb") as file:
            return file.read(MAX_BYTES + 1), None
    if not source.lower().startswith(("http://", "https://")):
        raise ValueError("only http and https addresses can be read")
    address = urllib.parse.quote(source, safe="%/:?#[]@!$&'()*+,;=")
    request = urllib.request.Request(address, headers={"User-Agent": "page-summary/1.0"})
    with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as response:
        kind = response.headers.get_content_type()
        if "html" not in kind:
            raise ValueError(f"the server sent {kind}, not a web page")
        return response.read(MAX_BYTES + 1), response.headers.get_content_charset()


def decode(data: bytes, charset: str | None) -> str:
    """Decode in the order that browsers use: byte order mark, server, meta tag."""
    marked = json.detect_encoding(data)
    if marked != "utf-8":
        return data.decode(marked, "replace")
    meta = re.search(rb"<meta[^>]+charset=[\"']?([\w-]+)", data[:2048], re.IGNORECASE)
    return data.decode(charset or (meta[1].decode() if meta else "utf-8"), "replace")


def extract(source: str, limit: int) -> dict[str, object]:
    data, charset = load(source)
    if len(data) > MAX_BYTES:
        raise ValueError(f"the page is over {MAX_BYTES // 1_000_000} MB; save the part that matters as a file")
    page = Page()
    page.feed(decode(data, charset))
    page.close()
    text = page.text()
    if not text:
        raise ValueError("the page has no text, or needs JavaScript; save it from a browser and pass the file")
    title = " ".join(page.title.split())
    return {"title": title, "text": text[:limit], "characters": len(text), "truncated": len(text) > limit}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="an http or https address, or a saved HTML file")
    parser.add_argument("--limit", type=int, default=20_000, help="most characters to print (default 20000)")
    args = parser.parse_args()
    if args.limit < 1:
        parser.error("--limit must be 1 or more")
    try:
        result = extract(args.source, args.limit)
    except (OSError, ValueError, LookupError, HTTPException) as error:
        sys.exit(f"error: {args.source}: {error}")
    sys.stdout.reconfigure(encoding="utf-8")
    print(json.dumps(result, ensure_ascii=False, indent=2))


if __name__ == "__main__":
    main()
