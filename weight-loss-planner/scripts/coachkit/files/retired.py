"""Names of earlier releases that nothing here uses. moved.py leads to them."""

from __future__ import annotations

import codecs

from coachkit.command import libraries
from coachkit.command.errors import CoachError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252"]


def sniff_encoding(data: bytes) -> str:
    """The likeliest encoding of a file."""
    among = _ENCODINGS + ["utf_16_le", "utf_16_be"] * (b"\0" in data)  # Or GBK passes for them.
    best = libraries.require("charset_normalizer").from_bytes(data, cp_isolation=among).best()
    name = codecs.lookup(best.encoding if best else "utf-8").name
    return "utf-8-sig" if name == "utf-8" else name


def decode(data: bytes, name: str) -> str:
    """Text with `\\n` line ends, in the likeliest encoding."""
    try:
        text = data.decode(sniff_encoding(data))
    except UnicodeDecodeError as error:
        message = f"{name} is not readable text at byte {error.start}; save it as UTF-8."
        raise CoachError(message, "invalid_encoding") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
