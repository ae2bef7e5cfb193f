"""An imported file's bytes as text."""

from __future__ import annotations

import re

from coachkit.command import libraries
from coachkit.command.errors import CoachError, shown
from weight_log.importing import dates, headings

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "big5", "cp1252"]


def _known_words(text: str) -> int:
    """In a table of digits with one 斤 or März, only our own words tell the encodings apart."""
    words = headings.words_of(text[:5000])
    return len({word for word in words if word in headings.VOCABULARY or word in dates.MONTHS})


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Text with `\\n` line ends."""
    if encoding is None:
        matches = libraries.require("charset_normalizer").from_bytes(data, cp_isolation=_ENCODINGS)
        encoding = max(matches, key=lambda m: _known_words(str(m))).encoding if matches else "utf-8"
    try:
        return re.sub("\r\n?", "\n", data.decode(encoding).lstrip("\ufeff"))
    except LookupError:
        message = f"--encoding must be one such as utf-8, gb18030 or cp1252, not {shown(encoding)}."
        raise CoachError(message, "invalid_choice") from None
    except UnicodeError:
        message = f"{name} is not {encoding} text. Name its encoding, as in --encoding cp1251."
        raise CoachError(message, "invalid_encoding") from None
