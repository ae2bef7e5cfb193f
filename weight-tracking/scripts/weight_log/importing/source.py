"""Opening the file to import, which may be a pipe or a zip."""

from __future__ import annotations

import os
import sys
import tempfile
import zipfile
import zlib
from contextlib import ExitStack
from typing import IO

from coachkit.command.errors import CoachError
from weight_log.importing import apple, archive, contents
from weight_log.importing.rows import NO_FLAGS, Flags, Found, Skip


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


def read(path: str, person: str | None, flags: Flags = NO_FLAGS) -> list[Found | Skip]:
    """Every weigh-in of a file as text, and every row that is none."""
    name = "stdin" if path == "-" else path
    with ExitStack() as stack:
        file = _seekable(os.path.expanduser(path), stack)
        size = file.seek(0, os.SEEK_END)
        if size > apple.STREAM_LIMIT:
            raise apple.too_large()
        file.seek(0)
        try:
            if file.read(4) in contents.ZIP:
                zipped = stack.enter_context(zipfile.ZipFile(file))
                if "xl/workbook.xml" not in zipped.namelist():
                    return archive.read(zipped, name, person, flags)
            file.seek(0)
            return contents.read(file, size, name, person, flags)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            message = f"{name} is a zip that cannot be read ({error}). Export or send it again."
            raise CoachError(message, "damaged_file") from None
