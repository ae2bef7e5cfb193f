"""Opening a file by what it holds, whatever its name."""

from __future__ import annotations

import json
import os
import re
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from coachkit.command.errors import CoachError
from coachkit.files import reading
from weight_log.importing import apple, extract, tables, text
from weight_log.importing.rows import Found, Skip

_HEAD_BYTES = 2**16
_WORKBOOK = "--file is a workbook. Save the sheet with the weights as CSV, and import that."


def _opening(head: bytes) -> str:
    return head.decode(json.detect_encoding(head), "replace").lstrip("\ufeff \t\r\n")


def _read(file: IO[bytes], size: int, name: str, person: str | None) -> Iterator[Found | Skip]:
    if size > apple.STREAM_LIMIT:
        raise apple.too_large()
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    opening = _opening(head)
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise CoachError(_WORKBOOK, "unsupported_file")
    if opening.startswith("<"):
        if "HealthData" not in opening:
            message = (
                "--file is XML or HTML, but not Apple Health's export.xml; give that or a CSV."
            )
            raise CoachError(message, "unsupported_file")
        return apple.scan(file, size, head)
    if size > reading.WORKSPACE_LIMIT:
        raise reading.too_large(f"As a table, {name}", reading.WORKSPACE_LIMIT)
    if not opening:
        raise CoachError(f"{name} is empty.", "no_weights_found")
    if len(re.findall("[\x01-\x08]", opening[:2000])) > 5:
        raise CoachError(f"{name} is not a table.", "unsupported_file")
    content = text.decode(file.read(reading.WORKSPACE_LIMIT), name)
    is_json = re.match(r'\{\s*["}]|\[\s*[\[\]{]', opening)
    if is_json or (name.endswith(".json") and "{" in opening):
        return extract.from_table(tables.from_json(content.encode(), name), person)
    return extract.from_table(tables.from_text(content), person)


def _member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    """Apple's export, whose name is translated; or else the one table, or the one of weights."""
    members = [each for each in archive.infolist() if "__MACOSX" not in each.filename]
    if any(each.filename in ("xl/workbook.xml", "content.xml") for each in members):
        raise CoachError(_WORKBOOK, "unsupported_file")
    for member in members:
        if member.filename.lower().endswith(".xml"):
            with archive.open(member) as file:
                if "HealthData" in _opening(file.read(_HEAD_BYTES)):
                    return member
    found = [each for each in members if re.search(r"(?i)\.(csv|tsv|txt|json)$", each.filename)]
    if len(found) > 1:
        found = [each for each in found if re.search(r"(?i)(weight|body)[^/]*$", each.filename)]
    if len(found) != 1:
        raise CoachError(
            "--file is a zip with no Apple Health export and no single table of weights. "
            "Unzip it, and import each file of weights.",
            "unsupported_file",
        )
    return found[0]


def _seekable(path: str, stack: ExitStack) -> IO[bytes]:
    """The file, or a temporary copy of a pipe, since a zip is read from its end."""
    try:
        file = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))  # noqa: SIM115
    except FileNotFoundError:
        raise CoachError(f"--file {path} does not exist.", "file_not_found") from None
    if file.seekable():
        return file
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    while copy.tell() <= apple.STREAM_LIMIT and (chunk := file.read(2**20)):
        copy.write(chunk)
    return copy


def read(path: str, person: str | None) -> list[Found | Skip]:
    """Every weigh-in of a file as text, and every row that is none."""
    name = "stdin" if path == "-" else path
    with ExitStack() as stack:
        file = _seekable(os.path.expanduser(path), stack)
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        is_zip = file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
        file.seek(0)
        if not is_zip:
            return list(_read(file, size, name, person))
        try:
            archive = stack.enter_context(zipfile.ZipFile(file))
            member = _member(archive)
            inner = stack.enter_context(archive.open(member))
            return list(_read(inner, member.file_size, member.filename, person))
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            message = f"{name} is a zip that cannot be read ({error}). Export or send it again."
            raise CoachError(message, "damaged_file") from None
