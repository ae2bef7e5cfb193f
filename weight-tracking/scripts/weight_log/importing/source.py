"""Opening the file to import, which may be a pipe or a zip."""

from __future__ import annotations

import os
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from coachkit.command.errors import CoachError
from coachkit.command.progress_line import ProgressLine
from weight_log.importing import apple, archive, contents, file_parts
from weight_log.importing.rows import NO_FLAGS, Flags, Found, Skip, Tables
from weight_log.importing.tables import check_length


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


def _files(file: IO[bytes], name: str, flags: Flags) -> Iterator[tuple[str, IO[bytes], int, Flags]]:
    """The file, or the members of a zip: the path in it, the bytes, their size and the flags."""
    size = file.seek(0, os.SEEK_END)
    if size > apple.STREAM_LIMIT:
        raise apple.too_large()
    file.seek(0)
    zipped = zipfile.ZipFile(file) if file.read(4) in contents.ZIP else None
    if zipped is None or "xl/workbook.xml" in zipped.namelist():
        file.seek(0)
        yield "", file, size, flags
        return
    members = archive.members(zipped, name, flags)
    with ProgressLine() as progress:
        for number, (path, member) in enumerate(members.items(), 1):
            progress.update(f"Reading file {number:,} of {len(members):,}")
            left = flags._replace(sheet=None) if flags.asks_for(member.filename) else flags
            with zipped.open(member) as opened:
                yield path, opened, member.file_size, left


def _read(opened: IO[bytes], name: str, person: str | None, flags: Flags) -> list[Found | Skip]:
    results: list[Found | Skip] = []
    tables: Tables = {}
    errors: list[CoachError] = []
    for path, file, size, its_flags in _files(opened, name, flags):
        head = file.read(contents.HEAD_BYTES)
        file.seek(0)
        try:
            if contents.is_apple_health(head):
                results += [each._replace(part=path) for each in apple.scan(file, size, head)]
            else:
                found = contents.tables_of(file, size, head, path or name, its_flags)
                tables |= {f"{path}: {sheet}".strip(": "): rows for sheet, rows in found.items()}
        except CoachError as error:
            errors.append(error)
        check_length(sum(map(len, tables.values())))
    results += file_parts.read(tables, person, flags)
    if not any(isinstance(each, Found) for each in results) and (errors or tables):
        raise errors[0] if errors else file_parts.none_is_plain(tables)
    return results + [Skip(0, str(error)) for error in errors]


def read(path: str, person: str | None, flags: Flags = NO_FLAGS) -> list[Found | Skip]:
    """Every weigh-in of a file as text, and every row that is none."""
    name = "stdin" if path == "-" else path
    try:
        with ExitStack() as stack:
            return _read(_seekable(os.path.expanduser(path), stack), name, person, flags)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        message = f"{name} is a zip that cannot be read ({error}). Export or send it again."
        raise CoachError(message, "damaged_file") from None
