"""Choosing among a file's tables: a workbook's sheets, the lists in JSON, or a zip's members."""

from __future__ import annotations

import os

from coachkit.command.errors import CoachError, shown
from coachkit.tables import archive, headings
from coachkit.tables.cells import Row, Tables, shown_row
from coachkit.tables.headings import is_about_weight
from coachkit.tables.import_report import Skip
from weight_log.importing import extract
from weight_log.importing.rows import Flags, Found


def _read_one(name: str, rows: list[Row], person: str | None, flags: Flags) -> list[Found | Skip]:
    titles = os.path.basename(name).split(": ")
    unread = extract.as_one(rows, "not read without --sheet")
    if any(map(headings.is_another_topic, titles)):
        return [*unread]
    is_expected = is_about_weight(titles[-1])
    try:
        return list(extract.from_table(rows, person, flags, strict=not is_expected))
    except CoachError as error:
        return [Skip(0, str(error))] if is_expected else [*unread]


def read(tables: Tables, person: str | None, flags: Flags) -> list[Found | Skip]:
    """The weigh-ins of the only table, or of every one that is plainly of them."""
    if "" in tables:
        return list(extract.from_table(tables[""], person, flags))
    return [
        each._replace(part=name) if isinstance(each, Found) else each.within(name)
        for name, rows in tables.items()
        for each in _read_one(name, rows, person, flags)
    ]


def none_is_plain(tables: Tables) -> CoachError:
    name = max(tables, key=lambda each: len(tables[each]))
    start = " ".join(map(shown_row, tables[name][:2]))
    return archive.choose_one(tables, "weights", f"{shown(name)} starts: {start}")
