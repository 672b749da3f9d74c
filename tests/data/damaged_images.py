"""Writes whole and damaged images into a folder, and prints for each whether Pillow loads it."""

import io
import random
import struct
import sys
import zlib
from pathlib import Path

from PIL import Image


def encode(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def whole_images():
    picture = Image.frombytes("RGB", (97, 64), random.Random(1).randbytes(97 * 64 * 3))
    thumbnail = b"Exif\0\0" + encode(picture.resize((8, 8)), "JPEG")
    return {
        "rgb.jpg": encode(picture, "JPEG"),
        "grey.jpg": encode(picture.convert("L"), "JPEG"),
        "cmyk.jpg": encode(picture.convert("CMYK"), "JPEG"),
        "progressive.jpg": encode(picture, "JPEG", progressive=True),
        "thumbnail.jpg": encode(picture, "JPEG", exif=thumbnail),
        "rgb.png": encode(picture, "PNG"),
        "alpha.png": encode(picture.convert("RGBA"), "PNG"),
        "palette.png": encode(picture.convert("P"), "PNG"),
        "palette.gif": encode(picture.convert("P"), "GIF"),
        "rgb.bmp": encode(picture, "BMP"),
        "palette.bmp": encode(picture.convert("P"), "BMP"),
    }


def all_files():
    whole = whole_images()
    for name, data in whole.items():
        stem, suffix = name.split(".")
        yield f"{stem}-whole.{suffix}", data
        yield f"{stem}-padded.{suffix}", data + b"trailing text" * 9
        yield f"{stem}-zeroed-start.{suffix}", bytes(16) + data[16:]
        yield f"{stem}-header-only.{suffix}", data[:20]
        for percent in (1, 10, 25, 50, 75, 90, 99):
            yield f"{stem}-cut-{percent}.{suffix}", data[: len(data) * percent // 100]

    jpeg, png = whole["rgb.jpg"], whole["rgb.png"]
    frame = jpeg.index(b"\xff\xc0")
    yield "empty.jpg", b""
    yield "page.jpg", b"<html>Not found</html>"
    yield "really-png.jpg", png
    yield "really-jpeg.png", jpeg
    yield "no-end.jpg", jpeg[:-2]
    yield "scratched.jpg", jpeg[:2000] + bytes(50) + jpeg[2050:]
    yield "no-height.jpg", jpeg[: frame + 5] + bytes(2) + jpeg[frame + 7 :]
    yield "no-frame.jpg", jpeg[:frame] + jpeg[frame + 19 :]
    yield "bad-stream.png", png[:41] + b"\xff" * 8 + png[49:]
    yield "bad-header.png", png[:16] + b"\x01" + png[17:]
    yield "bad-checksum.png", png[:-16] + bytes(4) + png[-12:]
    yield "no-end.png", png[:-12]
    header = b"IHDR" + struct.pack(">II", 20000, 20000) + png[24:29]
    yield "bomb.png", png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


for name, data in all_files():
    path = Path(sys.argv[1], name)
    path.write_bytes(data)
    try:
        with Image.open(path) as image:
            image.load()
        print("loads", name)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        print("fails", name)
