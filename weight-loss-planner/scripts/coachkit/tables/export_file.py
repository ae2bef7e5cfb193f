"""Opening the file to import, which may be a pipe or a zip."""

from __future__ import annotations

import os
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, NamedTuple

from coachkit.command.errors import CoachError
from coachkit.command.progress_line import ProgressLine
from coachkit.tables import apple_health, archive, contents, other_imports
from coachkit.tables.apple_health import HealthRecord
from coachkit.tables.cells import Tables, check_length
from coachkit.tables.contents import Search


class Gathered(NamedTuple):
    tables: Tables
    health: dict[str, list[HealthRecord]]  # Apple Health's, by the path of their file.
    errors: list[CoachError]  # Of the members that could not be read.
    names: list[str]  # Of the files and the sheets, since an only table is kept without its own.


def _seekable(path: str, stack: ExitStack) -> IO[bytes]:
    """The file, or a temporary copy of a pipe, since a zip is read from its end."""
    try:
        file = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))  # noqa: SIM115
    except FileNotFoundError:
        raise CoachError(f"--file {path} does not exist.", "file_not_found") from None
    if file.seekable():
        return file
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    while copy.tell() <= apple_health.STREAM_LIMIT and (chunk := file.read(2**20)):
        copy.write(chunk)
    return copy


def _files(
    file: IO[bytes], name: str, search: Search, noticed: set[str]
) -> Iterator[tuple[str, IO[bytes], int, Search]]:
    """The file, or the members of a zip: the path in it, the bytes, their size and the search."""
    size = file.seek(0, os.SEEK_END)
    if size > apple_health.STREAM_LIMIT:
        raise apple_health.too_large()
    file.seek(0)
    zipped = zipfile.ZipFile(file) if file.read(4) in contents.ZIP else None
    if zipped is None or "xl/workbook.xml" in zipped.namelist():
        file.seek(0)
        yield "", file, size, search
        return
    members = archive.members(zipped, name, search, noticed)
    with ProgressLine() as progress:
        for number, (path, member) in enumerate(members.items(), 1):
            progress.update(f"Reading file {number:,} of {len(members):,}")
            left = search._replace(sheet=None) if search.asks_for(member.filename) else search
            with zipped.open(member) as opened:
                yield path, opened, member.file_size, left


def _gathered(opened: IO[bytes], name: str, search: Search, noticed: set[str]) -> Gathered:
    found = Gathered({}, {}, [], [])
    for path, file, size, its_search in _files(opened, name, search, noticed):
        head = file.read(contents.HEAD_BYTES)
        file.seek(0)
        try:
            if contents.is_apple_health(head):
                records = apple_health.records(file, size, head, search.kind, noticed)
                found.health[path] = list(records)
                continue
            sheets = contents.tables_of(file, size, head, path or name, its_search)
            found.names.extend([Path(str(getattr(file, "name", ""))).stem, *sheets])
            for sheet, rows in sheets.items():
                part = f"{path}: {sheet}".strip(": ") if len(sheets) > 1 else path
                found.tables[part] = rows
                noticed |= other_imports.kinds_in(part, rows)
        except CoachError as error:
            found.errors.append(error)
        check_length(sum(map(len, found.tables.values())))
    return found


def read(path: str, search: Search, noticed: set[str]) -> Gathered:
    """What a file holds for one import. Each kind of record that is seen goes in `noticed`."""
    name = "stdin" if path == "-" else path
    try:
        with ExitStack() as stack:
            return _gathered(_seekable(os.path.expanduser(path), stack), name, search, noticed)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError) as error:
        message = f"{name} is a zip that cannot be read ({error}). Export or send it again."
        raise CoachError(message, "damaged_file") from None
