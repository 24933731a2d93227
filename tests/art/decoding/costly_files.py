"""Small pictures in files that would cost a plain decoder much time or memory."""

import struct
import zlib

from tests.art.uploads import chunk, heic, house, patched, saved

HOUSE = house((256, 256))
MANY = 1_000_000


def png_with(extra, *, late=False):
    data = saved(HOUSE)
    place = len(data) - 12 if late else 33
    return data[:place] + extra + data[place:]


def segment(marker, body=b""):
    return bytes([0xFF, marker]) + struct.pack(">H", len(body) + 2) + body


def jpeg_with(extra, **options):
    data = saved(HOUSE, "JPEG", **options)
    return data[:2] + extra + data[2:]


def repeated_scans(times, picture=HOUSE):
    data = saved(picture, "JPEG", progressive=True)
    start = data.rindex(b"\xff\xda")
    return data[:-2] + data[start : start + 12] * times + data[-2:]


def gif_with(extra):
    data = saved(HOUSE, "GIF")
    place = 13 + (6 << (data[10] & 7))
    return data[:place] + extra + data[place:]


def webp_with(extra):
    data = saved(HOUSE, "WEBP", xmp=b"<x/>") + extra
    return patched(data, 4, struct.pack("<I", len(data) - 8))


def box(name, body=b""):
    return struct.pack(">I", len(body) + 8) + name + body


def run_length_bmp(runs):
    header = struct.pack("<IiiHHIIiiII", 40, 8, 8, 1, 8, 1, 0, 0, 0, 2, 0) + b"\0\0\xff\0\xff\xff\xff\0"
    return b"BM" + struct.pack("<III", 0, 0, 14 + len(header)) + header + runs


def overlapping_exif(fields):
    """A quarter turn, and then fields that each claim the whole block as their value."""
    size = 14 + 12 * (fields + 1)
    table = struct.pack(">HHIH2x", 0x0112, 3, 1, 6)
    table += b"".join(struct.pack(">HHII", 0x1000 + field, 7, size, 0) for field in range(fields))
    return b"Exif\0\0MM\0*\0\0\0\x08" + struct.pack(">H", fields + 1) + table + bytes(4)


def avif():
    return saved(HOUSE, "AVIF", speed=10)


COSTLY = {
    "jpeg of 100,000 scans": lambda: repeated_scans(100_000, house((1400, 1400))),
    "jpeg of comments": lambda: jpeg_with(segment(0xFE) * 6 * MANY),
    "jpeg of much exif": lambda: jpeg_with(segment(0xE1, b"Exif\0\0" + bytes(65_000)) * 380),
    "jpeg padded before its tables": lambda: jpeg_with(b"\xff" * 7 * MANY),
    "jpeg padded before its end": lambda: saved(HOUSE, "JPEG")[:-2] + b"\xff" * 24 * MANY + b"\xd9",
    "jpeg of overlapping exif": lambda: saved(HOUSE, "JPEG", exif=overlapping_exif(5000)),
    "png of private chunks": lambda: png_with(chunk(b"prVt") * 2 * MANY),
    "png of profiles": lambda: png_with(chunk(b"iCCP", b"p\0\0" + zlib.compress(bytes(MANY))) * 5000),
    "gif of one long comment": lambda: gif_with(b"!\xfe" + b"\1a" * MANY + b"\0"),
    "webp of chunks": lambda: webp_with(b"junk\0\0\0\0" * MANY),
    "bmp of empty runs": lambda: run_length_bmp(b"\0\2\0\0" * 6 * MANY),
    "avif of boxes": lambda: avif() + box(b"free") * MANY,
    "heic of boxes": lambda: heic(HOUSE) + box(b"meta", bytes(4) + box(b"free") * MANY),
}
"""Each is read or refused, within the limits."""

TAKEN = {
    "png with a large profile": lambda: saved(HOUSE, icc_profile=bytes(1_100_000)),
    "png with a large text": lambda: png_with(chunk(b"zTXt", b"note\0\0" + zlib.compress(bytes(2 * MANY)))),
    "png with large late xmp": lambda: png_with(
        chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(b" " * 5 * MANY)), late=True
    ),
    "png with a damaged text": lambda: png_with(chunk(b"tEXt", b"a\0b")[:-4] + bytes(4)),
    "jpeg with a large profile": lambda: saved(HOUSE, "JPEG", icc_profile=bytes(3 * MANY)),
    "progressive jpeg with a film": lambda: jpeg_with(b"", progressive=True) + segment(0xDA) * MANY,
    "gif with a large comment": lambda: gif_with(b"!\xfe" + (b"\xff" + bytes(255)) * 1000 + b"\0"),
    "webp with a large profile": lambda: saved(HOUSE, "WEBP", icc_profile=bytes(3 * MANY)),
    "avif with large xmp": lambda: saved(HOUSE, "AVIF", speed=10, xmp=b" " * 3 * MANY),
    "heic with large xmp": lambda: heic(HOUSE, xmp=b" " * 3 * MANY),
}
