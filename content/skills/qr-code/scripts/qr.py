#!/usr/bin/env python3
"""Make a QR code or read those in an image, and print the result as JSON."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

try:
    import segno
    import zxingcpp
    from PIL import Image
except ImportError as missing:
    requirements = Path(__file__).resolve().parents[1] / "requirements.txt"
    sys.exit(f"error: {missing}; run: {sys.executable} -m pip install -r {requirements}")

PIXELS_PER_MODULE = 8


def make(text: str, output: Path, force: bool) -> dict[str, object]:
    if not text:
        raise ValueError("the text is empty")
    if output.suffix.lower() not in (".png", ".svg"):
        raise ValueError("the name must end in .png or .svg")
    if output.exists() and not force:
        raise ValueError("the file exists; choose another path, or pass --force to replace it")
    try:
        # Without the ECI mark, a reader has to guess the encoding of text that is not ASCII.
        code = segno.make_qr(text, error="m", encoding="utf-8", eci=not text.isascii())
    except segno.DataOverflowError:
        raise ValueError("the text is too long for a QR code, which holds about 2,300 bytes") from None
    code.save(str(output), scale=PIXELS_PER_MODULE, light="white")
    return {"output": str(output), "text": text, "pixels": code.symbol_size(PIXELS_PER_MODULE)[0]}


def read(path: Path) -> dict[str, object]:
    with Image.open(path) as image:
        # A transparent background would otherwise turn as black as the code.
        flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    codes = zxingcpp.read_barcodes(flat.convert("L"), formats=zxingcpp.BarcodeFormat.QRCode)
    if not codes:
        raise ValueError("no QR code found; try a sharper image that shows the code's whole border")
    return {"codes": [code.text for code in codes]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    maker = commands.add_parser("make", help="write a QR code as an image")
    maker.add_argument("text")
    maker.add_argument("image", type=Path, help="the .png or .svg file to write")
    maker.add_argument("--force", action="store_true", help="replace the file if it exists")
    commands.add_parser("read", help="print the text of each QR code in an image").add_argument("image", type=Path)
    args = parser.parse_args()
    try:
        result = make(args.text, args.image, args.force) if args.command == "make" else read(args.image)
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        sys.exit(f"error: {args.image}: {error}")
    sys.stdout.reconfigure(encoding="utf-8")
    print(json.dumps(result, ensure_ascii=False, indent=2))


if __name__ == "__main__":
    main()
