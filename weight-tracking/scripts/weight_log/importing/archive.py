"""An app's zip, in which any of thousands of files may hold weigh-ins."""

from __future__ import annotations

import os
import re
from zipfile import ZipFile, ZipInfo

from coachkit.command.errors import CoachError, warn
from coachkit.command.progress import Progress
from coachkit.files import reading
from weight_log.importing import apple, contents, headings, parts
from weight_log.importing.rows import Flags, Found, Skip

TABLES_LIMIT = 100 * 2**20  # Of all the tables that are read from one zip.

_PEEK_BYTES = 2**13
_READABLE = re.compile(r"(?i)\.(csv|tsv|txt|md|json|jsonl|xml|xlsx)$")
_DATE = re.compile(r"(?<![\d.])(19|20)\d\d|\d/\d\d?/\d|(?<![\d.])1\d{9}")
_HOLDS_NONE = ("no_weights_found", "unsupported_file")


def _members(archive: ZipFile, name: str) -> list[ZipInfo]:
    members = [
        each
        for each in archive.infolist()
        if _READABLE.search(each.filename) and not re.search("(?i)__macosx|readme", each.filename)
    ]
    if not members or {"content.xml", "[Content_Types].xml"} & {*archive.namelist()}:
        raise contents.not_a_table(name, "a zip with none, or a document to save as .xlsx or CSV")
    if any(each.flag_bits & 1 for each in members):
        message = f"{name} has a password. Unzip it, and import the file of weights."
        raise CoachError(message, "unsupported_file")
    return members


def _mentions_weight(head: bytes, flags: Flags) -> bool:
    """A look at a file's start, which spares reading gigabytes of heart rates."""
    legacy = [head.decode(each, "ignore") for each in ("gb18030", "big5") if not head.isascii()]
    start = " ".join([contents.opening_of(head), *legacy])
    if head.startswith(contents.ZIP) or start.startswith("<"):
        return head.startswith(contents.ZIP) or "HealthData" in start
    if any(each in start.lower() for each in flags.columns if not each.isdigit()):
        return True
    meanings = [headings.read(word) for word in set(re.findall(r"[^\W\d_]+", start))]
    weighed = (each.kind == "weight" and (each.named or each.unit != "g") for each in meanings)
    dated = (each.kind in ("date", "day") for each in meanings)
    return any(weighed) and (any(dated) or bool(_DATE.search(start)))


def _is_promising(archive: ZipFile, member: ZipInfo, flags: Flags) -> bool:
    with archive.open(member) as file:
        return _is_expected(member) or _mentions_weight(file.read(_PEEK_BYTES), flags)


def _is_expected(member: ZipInfo) -> bool:
    name = os.path.basename(member.filename).lower()
    return parts.is_about_weight(name) or "biometrics" in name


def _check_sizes(members: list[ZipInfo], name: str) -> None:
    if sum(each.file_size for each in members) > apple.STREAM_LIMIT:
        raise apple.too_large()
    tables = [each.file_size for each in members if not each.filename.lower().endswith(".xml")]
    if sum(size for size in tables if size <= reading.WORKSPACE_LIMIT) > TABLES_LIMIT:
        raise reading.too_large(f"The sum of the tables in {name}", TABLES_LIMIT)


def read(archive: ZipFile, name: str, person: str | None, flags: Flags) -> list[Found | Skip]:
    """The weigh-ins of every member, or of those whose path holds the text of `--sheet`."""
    every = _members(archive, name)
    asked = [each for each in every if flags.sheet and flags.sheet.lower() in each.filename.lower()]
    if asked:
        flags = flags._replace(sheet=None)
    alone = len(asked or every) == 1
    members = (
        (asked or every)
        if alone
        else [m for m in asked or every if _is_promising(archive, m, flags)]
    )
    _check_sizes(members, name)
    results: list[Found | Skip] = []
    refused: dict[str, CoachError] = {}
    with Progress() as progress:
        for number, member in enumerate(members, 1):
            progress.update(f"Reading file {number:,} of {len(members):,}")
            path, strict = member.filename, not (alone or _is_expected(member))
            if not alone and headings.is_another_topic(os.path.basename(path)):
                continue
            try:
                with archive.open(member) as file:
                    found = contents.read(file, member.file_size, path, person, flags, strict)
            except CoachError as error:
                if not (strict and error.code in _HOLDS_NONE):
                    refused[path] = error
            else:
                results += found if alone else parts.placed(found, file=path)
    if not results:
        for path, cause in refused.items():
            raise CoachError(f"In {path}: {cause}", cause.code)
        names = parts.listing(os.path.basename(each.filename) for each in members or every)
        message = f"No file in {name} is plainly of weights. Choose one of {names} with --sheet."
        raise CoachError(message, "no_weights_found")
    used = {each.file for each in results if isinstance(each, Found)}.union(refused)
    if not alone and (left := [each.filename for each in members if each.filename not in used]):
        names = parts.listing(map(os.path.basename, left))
        warn(f"Not read, as they are not plainly weigh-ins: {names}. --sheet reads one.")
    return results + [Skip(0, f"{path}: {cause}") for path, cause in refused.items()]
