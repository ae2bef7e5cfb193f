"""The tables in one file, by what it holds and whatever its name."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import IO, NamedTuple

from coachkit.command import libraries
from coachkit.command.errors import CoachError, shown
from coachkit.files import reading
from coachkit.parsing import values
from coachkit.tables import json_rows, workbook
from coachkit.tables.cells import Row, Tables, listing

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
HEAD_BYTES = 2**16

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "big5", "cp1252"]
_JSON = re.compile(r'\{\s*["}]|\[\s*[\]{]|\[\s*\[(?![^,"]*\]\])')  # But not a [[wiki link]].
_OTHER_KINDS = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a gzip archive, which must be unpacked first",
    b"\xd0\xcf\x11\xe0": "an old or locked workbook, which must be saved as .xlsx or CSV",
    b"{\\rtf": "rich text, which must be saved as plain text",
}


class Search(NamedTuple):
    """What one import looks for in a file."""

    kind: str  # "weights", "food" or "workouts".
    is_promising: Callable[[str, str], bool]  # Of a zip's member, by its path and its first text.
    split: Callable[[str], list[Row]]
    sheet: str | None = None
    encoding: str | None = None

    def asks_for(self, path: str) -> bool:
        return bool(self.sheet and self.sheet.lower() in path.lower())


def opening_of(head: bytes) -> str:
    return head.decode(json.detect_encoding(head), "replace").lstrip("\ufeff \t\r\n")


def is_apple_health(head: bytes) -> bool:
    opening = opening_of(head)
    return opening.startswith("<") and "HealthData" in opening


def not_a_table(name: str, kind: str) -> CoachError:
    message = f"{name} is not a table: it is {kind}. Give CSV, .xlsx, JSON, text or an app's zip."
    return CoachError(message, "unsupported_file")


def _encoding(data: bytes, name: str) -> str:
    """The likeliest. A lone 斤 or März fits several equally, and then only the caller can say."""
    matches = libraries.require("charset_normalizer").from_bytes(data, cp_isolation=_ENCODINGS)
    if any("utf_8" in each.could_be_from_charset for each in matches):
        return "utf_8"  # Other text is almost never valid UTF-8, though a few emoji can outrank it.
    best = matches.best()
    tied: list[str] = [
        each.encoding
        for each in matches
        if (each.chaos, each.coherence) == (best.chaos, best.coherence)
    ]
    if len(tied) != 1:
        choices = " or ".join(tied) or "such as cp1251"
        message = f"The encoding of {name} is not clear. Add --encoding {choices}."
        raise CoachError(message, "invalid_encoding")
    return tied[0]


def _text(data: bytes, name: str, encoding: str | None) -> str:
    encoding = encoding or _encoding(data, name)
    try:
        return re.sub("\r\n?", "\n", data.decode(encoding).lstrip("\ufeff"))
    except (LookupError, UnicodeError):
        message = f"{name} is not {shown(encoding)} text. Give --encoding such as utf-8 or cp1252."
        raise CoachError(message, "invalid_encoding") from None


def _check_kind(head: bytes, name: str, wanted: str) -> None:
    opening = opening_of(head)
    for start, kind in _OTHER_KINDS.items():
        if head.startswith(start):
            raise not_a_table(name, kind)
    if re.match(r"<(?!!--)", opening):
        raise not_a_table(name, "XML or HTML other than Apple Health's export.xml")
    if not head.startswith(ZIP) and len(re.findall("[\x01-\x08]", opening[:2000])) > 5:
        raise not_a_table(name, "not text")
    if not opening:
        raise CoachError(f"{name} is empty.", f"no_{wanted}_found")


def _has_figures(row: Row) -> bool:
    return len(re.findall(r"\d+(?:[.,]\d+)?", " ".join(row.cells))) > 1


def _narrowed(sheets: Tables, wanted: str | None) -> Tables:
    """The sheet that is asked for, or else those that hold figures."""
    if wanted:
        numbered = {str(number): rows for number, rows in enumerate(sheets.values(), 1)}
        known = numbered | {values.fold(name): rows for name, rows in sheets.items()}
        if values.fold(wanted) not in known:
            message = f"--sheet must be one of {listing(sheets)}, not {shown(wanted)}."
            raise CoachError(message, "sheet_not_found")
        return {"" if wanted.isdigit() else wanted: known[values.fold(wanted)]}
    filled = {name: rows for name, rows in sheets.items() if any(map(_has_figures, rows))}
    return filled or {"": max(sheets.values(), key=len, default=[])}


def tables_of(file: IO[bytes], size: int, head: bytes, name: str, search: Search) -> Tables:
    _check_kind(head, name, search.kind)
    if size > reading.WORKSPACE_LIMIT:
        raise reading.too_large(f"As a table, {name}", reading.WORKSPACE_LIMIT)
    if head.startswith(ZIP):
        return _narrowed(workbook.sheets(file.read(size), name), search.sheet)
    text = _text(file.read(size), name, search.encoding)
    if _JSON.match(opening_of(head)) or (name.endswith(".json") and "{" in text):
        return _narrowed(json_rows.sheets(text.encode(), name), search.sheet)
    return {"": search.split(text)}
