"""A PNG encoder for flat artwork that takes its rows one at a time."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

_FAST, _BEST = 3, 9
_RAW_DEFLATE = -15
_ZLIB_HEADER = b"\x78\x5e"
_UNFILTERED, _SAME_AS_ABOVE = b"\0", b"\2"
_BAND_ROWS = 8


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


@lru_cache(maxsize=4)
def _band(stride: int) -> tuple[bytes, bytes]:
    """Rows that repeat the one above, and a deflate block of them that can stand anywhere."""
    rows = (_SAME_AS_ABOVE + bytes(stride)) * _BAND_ROWS
    deflate = zlib.compressobj(_BEST, wbits=_RAW_DEFLATE)
    return rows, deflate.compress(rows) + deflate.flush(zlib.Z_FULL_FLUSH)


def encode(rows: Iterable[bytes], width: int, height: int) -> bytes:
    """Rows of RGB as a PNG. Half of a card's rows repeat, and those are never compressed again."""
    stride = width * 3
    band, deflated_band = _band(stride)
    deflate = zlib.compressobj(_FAST, wbits=_RAW_DEFLATE)
    blocks, checksum = [_ZLIB_HEADER], zlib.adler32(b"")
    for row, run in groupby(rows):
        bands, rest = divmod(sum(1 for _ in run) - 1, _BAND_ROWS)
        data = _UNFILTERED + row + band[: rest * (stride + 1)]
        blocks.append(deflate.compress(data))
        if bands:
            blocks += [deflate.flush(zlib.Z_FULL_FLUSH), deflated_band * bands]
        for part in (data, *[band] * bands):
            checksum = zlib.adler32(part, checksum)
    blocks += [deflate.flush(), struct.pack(">I", checksum)]
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = (_chunk(b"IHDR", header), _chunk(b"IDAT", b"".join(blocks)), _chunk(b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)
