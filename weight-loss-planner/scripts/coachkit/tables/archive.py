"""Choosing what to read in an app's zip, where any of thousands of files may hold records."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, ZipFile, ZipInfo

from coachkit.command.errors import CoachError
from coachkit.files import reading
from coachkit.tables import apple_health, contents, other_imports
from coachkit.tables.cells import listing
from coachkit.tables.contents import Search

TABLES_LIMIT = 100 * 2**20  # Of all the tables that are read from one zip.

_PEEK_BYTES = 2**13
_READABLE = re.compile(r"(?i)(?!.*(__macosx|readme)).*\.(csv|tsv|txt|md|json|jsonl|xml|xlsx)$")
_METHODS = (ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA)  # Windows packs large files otherwise.


def _is_promising(archive: ZipFile, member: ZipInfo, search: Search, noticed: set[str]) -> bool:
    """A look at a file's name and start, which spares reading gigabytes of heart rates."""
    with archive.open(member) as file:
        head = file.read(_PEEK_BYTES)
    start = contents.opening_of(head)
    if start.startswith("<"):
        return contents.is_apple_health(head)
    if head.startswith(contents.ZIP) or "\ufffd" in start[:-1]:
        return True  # A workbook, or text that is not Unicode, shows nothing until it is read.
    kinds = other_imports.kinds_in_opening(member.filename, start)
    noticed |= kinds
    return search.is_promising(member.filename, start) or search.kind in kinds


def choose_one(names: Iterable[str], kind: str, sample: str = "") -> CoachError:
    message = f"No table is plainly of {kind}. Choose one of {listing(names)} with --sheet."
    return CoachError(f"{message} {sample}".strip(), f"no_{kind}_found")


def members(archive: ZipFile, name: str, search: Search, noticed: set[str]) -> dict[str, ZipInfo]:
    """Those that `--sheet` names, or that look promising, by path. An only one has none."""
    every = [each for each in archive.infolist() if _READABLE.match(each.filename)]
    if not every or {"content.xml", "[Content_Types].xml"} & {*archive.namelist()}:
        raise contents.not_a_table(name, "a zip with none, or a document to save as .xlsx or CSV")
    locked = any(each.flag_bits & 1 for each in every)
    if locked or any(each.compress_type not in _METHODS for each in every):
        cause = "has a password" if locked else "is packed by a method that Python cannot unpack"
        message = f"{name} {cause}. Unzip it, and import the file of {search.kind}."
        raise CoachError(message, "unsupported_file")
    every = [each for each in every if search.asks_for(each.filename)] or every
    chosen = every
    if len(every) > 1:
        chosen = [each for each in every if _is_promising(archive, each, search, noticed)]
    if not chosen:
        raise choose_one((os.path.basename(each.filename) for each in every), search.kind)
    if sum(each.file_size for each in chosen) > apple_health.STREAM_LIMIT:
        raise apple_health.too_large()
    tables = [each.file_size for each in chosen if not each.filename.lower().endswith(".xml")]
    if sum(size for size in tables if size <= reading.WORKSPACE_LIMIT) > TABLES_LIMIT:
        raise reading.too_large(f"The sum of the tables in {name}", TABLES_LIMIT)
    return {each.filename if len(every) > 1 else "": each for each in chosen}
