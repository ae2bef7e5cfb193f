"""Telling a whole PNG, JPEG or WebP from anything else, with the standard library alone."""

from __future__ import annotations

import struct
import zlib
from typing import NamedTuple

FORMATS = ("png", "jpeg", "webp")

_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_EXIF_ORIENTATION = 0x0112


class Picture(NamedTuple):
    data: bytes
    format: str
    width: int
    height: int


def _png_size(data: bytes) -> tuple[int, int] | None:
    view, at, kinds = memoryview(data), 8, [b""]
    while kinds[-1] != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, at)
        end = at + 8 + length
        if struct.unpack_from(">I", data, end)[0] != zlib.crc32(view[at + 4 : end]):
            return None
        kinds.append(kind)
        at = end + 4
    width, height = struct.unpack_from(">II", data, 16)
    return (width, height) if kinds[1] == b"IHDR" and b"IDAT" in kinds else None


def _lies_on_its_side(tiff: bytes) -> bool:
    """Whether EXIF data says to turn the picture a quarter, as phones do for a portrait."""
    order = "<" if tiff.startswith(b"II") else ">"
    try:
        (start,) = struct.unpack_from(f"{order}I", tiff, 4)
        for index in range(struct.unpack_from(f"{order}H", tiff, start)[0]):
            tag, _, _, value = struct.unpack_from(f"{order}HHIH", tiff, start + 2 + 12 * index)
            if tag == _EXIF_ORIENTATION:
                return bool(5 <= value <= 8)
    except struct.error:
        pass  # Broken metadata does not spoil the picture.
    return False


def _jpeg_size(data: bytes) -> tuple[int, int] | None:
    at, width, height, turned = 2, 0, 0, False
    while True:
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF:
            return None
        if marker == 0xDA:  # The scan, which must reach the end marker.
            size = (height, width) if turned else (width, height)
            return size if data.find(b"\xff\xd9", at) > 0 else None
        if marker in _FRAME_MARKERS:
            height, width = struct.unpack_from(">HH", data, at + 5)
        elif marker == 0xE1 and data.startswith(b"Exif\0\0", at + 4):
            turned = _lies_on_its_side(data[at + 10 : at + 2 + length])
        at += 1 if marker == 0xFF else 2 + length


def _webp_size(data: bytes) -> tuple[int, int] | None:
    length, form, kind = struct.unpack_from("<I4s4s", data, 4)
    if form != b"WEBP" or len(data) < length + 8:
        return None
    if kind == b"VP8 ":
        width, height = struct.unpack_from("<HH", data, 26)
        return width & 0x3FFF, height & 0x3FFF
    if kind == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    if kind == b"VP8X":
        across, down = struct.unpack_from("3s3s", data, 24)
        return int.from_bytes(across, "little") + 1, int.from_bytes(down, "little") + 1
    return None


_READERS = (
    (b"\x89PNG\r\n\x1a\n", "png", _png_size),
    (b"\xff\xd8", "jpeg", _jpeg_size),
    (b"RIFF", "webp", _webp_size),
)


def identify(data: bytes) -> Picture | None:
    """The picture in `data`, or None if it is something else or is cut short."""
    for signature, name, read_size in _READERS:
        if data.startswith(signature):
            try:
                size = read_size(data)
            except struct.error:
                return None
            return Picture(data, name, *size) if size and all(size) else None
    return None
