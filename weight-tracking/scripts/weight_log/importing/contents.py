"""Reading one file by what it holds, whatever its name."""

from __future__ import annotations

import json
import re
from typing import IO

from coachkit.command.errors import CoachError
from coachkit.files import reading
from weight_log.importing import apple, diary, parts, records, tables, text, workbook
from weight_log.importing.rows import Flags, Found, Skip

ZIP = (b"PK\x03\x04", b"PK\x05\x06")

_HEAD_BYTES = 2**16
_JSON = re.compile(r'\{\s*["}]|\[\s*[\]{]|\[\s*\[(?![^,"]*\]\])')  # But not a [[wiki link]].
_OTHER_KINDS = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a gzip archive, which must be unpacked first",
    b"\xd0\xcf\x11\xe0": "an old or locked workbook, which must be saved as .xlsx or CSV",
    b"{\\rtf": "rich text, which must be saved as plain text",
}


def opening_of(head: bytes) -> str:
    return head.decode(json.detect_encoding(head), "replace").lstrip("\ufeff \t\r\n")


def not_a_table(name: str, kind: str) -> CoachError:
    message = f"{name} is not a table: it is {kind}. Give CSV, .xlsx, JSON, text or an app's zip."
    return CoachError(message, "unsupported_file")


def read(
    file: IO[bytes], size: int, name: str, person: str | None, flags: Flags, strict: bool = False
) -> list[Found | Skip]:
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    opening = opening_of(head)
    for start, kind in _OTHER_KINDS.items():
        if head.startswith(start):
            raise not_a_table(name, kind)
    if opening.startswith("<") and "HealthData" in opening:
        return list(apple.scan(file, size, head))
    if re.match(r"<(?!!--)", opening):
        raise not_a_table(name, "XML or HTML other than Apple Health's export.xml")
    if not head.startswith(ZIP) and len(re.findall("[\x01-\x08]", opening[:2000])) > 5:
        raise not_a_table(name, "not text")
    if size > reading.WORKSPACE_LIMIT:
        raise reading.too_large(f"As a table, {name}", reading.WORKSPACE_LIMIT)
    if not opening:
        raise CoachError(f"{name} is empty.", "no_weights_found")
    data = file.read(reading.WORKSPACE_LIMIT)
    if head.startswith(ZIP):
        sheets = workbook.sheets(data, name)
        if not (flags.columns or flags.date_format):
            sheets = {title: diary.with_notes(rows, {}) for title, rows in sheets.items()}
        return parts.read(sheets, person, flags, strict)
    content = text.decode(data, name, flags.encoding)
    if _JSON.match(opening) or (name.endswith(".json") and "{" in opening):
        return parts.read(records.sheets(content.encode(), name), person, flags, strict)
    rows = tables.from_text(content, flags)
    return parts.read({"": rows}, person, flags._replace(sheet=None), strict)
