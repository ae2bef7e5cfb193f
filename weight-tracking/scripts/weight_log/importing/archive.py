"""Choosing what to read in an app's zip, where any of thousands of files may hold weigh-ins."""

from __future__ import annotations

import os
import re
from zipfile import ZipFile, ZipInfo

from coachkit.command.errors import CoachError
from coachkit.files import reading
from weight_log.importing import apple, contents, file_parts, headings
from weight_log.importing.rows import Flags

TABLES_LIMIT = 100 * 2**20  # Of all the tables that are read from one zip.

_PEEK_BYTES = 2**13
_READABLE = re.compile(r"(?i)(?!.*(__macosx|readme)).*\.(csv|tsv|txt|md|json|jsonl|xml|xlsx)$")
_DATE = re.compile(r"(?<![\d.])(19|20)\d\d|\d/\d\d?/\d|(?<![\d.])1\d{9}")


def _is_promising(archive: ZipFile, member: ZipInfo, flags: Flags) -> bool:
    """A look at a file's name and start, which spares reading gigabytes of heart rates."""
    with archive.open(member) as file:
        head = file.read(_PEEK_BYTES)
    start = contents.opening_of(head)
    if file_parts.is_about_weight(os.path.basename(member.filename)) or head.startswith(
        contents.ZIP
    ):
        return True
    if start.startswith("<"):
        return contents.is_apple_health(head)
    is_unicode = "\ufffd" not in start[:-1]
    if not is_unicode or any(each in start.lower() for each in flags.columns if not each.isdigit()):
        return True
    meanings = [headings.read(word) for word in set(re.findall(r"[^\W\d_]+", start))]
    weighed = (each.kind == "weight" and (each.named or each.unit != "g") for each in meanings)
    dated = (each.kind in ("date", "day") for each in meanings)
    return any(weighed) and (any(dated) or bool(_DATE.search(start)))


def members(archive: ZipFile, name: str, flags: Flags) -> dict[str, ZipInfo]:
    """Those that `--sheet` names, or that may hold weights, by path. An only one has none."""
    every = [each for each in archive.infolist() if _READABLE.match(each.filename)]
    if not every or {"content.xml", "[Content_Types].xml"} & {*archive.namelist()}:
        raise contents.not_a_table(name, "a zip with none, or a document to save as .xlsx or CSV")
    if any(each.flag_bits & 1 for each in every):
        message = f"{name} has a password. Unzip it, and import the file of weights."
        raise CoachError(message, "unsupported_file")
    every = [each for each in every if flags.asks_for(each.filename)] or every
    chosen = [each for each in every if len(every) == 1 or _is_promising(archive, each, flags)]
    if not chosen:
        raise file_parts.choose_one(os.path.basename(each.filename) for each in every)
    if sum(each.file_size for each in chosen) > apple.STREAM_LIMIT:
        raise apple.too_large()
    tables = [each.file_size for each in chosen if not each.filename.lower().endswith(".xml")]
    if sum(size for size in tables if size <= reading.WORKSPACE_LIMIT) > TABLES_LIMIT:
        raise reading.too_large(f"The sum of the tables in {name}", TABLES_LIMIT)
    return {each.filename if len(every) > 1 else "": each for each in chosen}
