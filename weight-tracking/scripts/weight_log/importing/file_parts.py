"""Choosing among a file's tables: a workbook's sheets, the lists in JSON, or a zip's members."""

from __future__ import annotations

import os
import re

from coachkit.command.errors import CoachError, shown
from coachkit.tables import archive, headings
from coachkit.tables.cells import Row, Tables, shown_row
from coachkit.tables.headings import is_about_weight
from coachkit.tables.import_report import Skip
from weight_log.importing import extract
from weight_log.importing.rows import Flags, Found
from weight_log.importing.sections import says_something_else, warn_of_title

_UNREAD = "not read without --sheet"
_ROWS_SAMPLED = 200


def _read_one(name: str, rows: list[Row], person: str | None, flags: Flags) -> list[Found | Skip]:
    titles = re.sub(r"\.\w+(?=: |$)", "", os.path.basename(name)).split(": ")
    unread = extract.as_one(rows, _UNREAD)
    if any(map(headings.is_another_topic, titles)):
        return [*unread]
    is_expected = is_about_weight(titles[-1])
    try:
        return list(extract.from_table(rows, person, flags, strict=not is_expected))
    except CoachError as error:
        return [Skip(0, str(error))] if is_expected else [*unread]


def check_name(name: str, rows: list[Row]) -> None:
    """Refuse an only table whose file or sheet is named as something else, if no cell objects."""
    if not (headings.says(name, headings.OTHER_FIGURES) and says_something_else(name)):
        return
    cells = [cell for row in rows[:_ROWS_SAMPLED] for cell in row.cells]
    # Kilograms settle a name such as "fat loss", but not "lean mass".
    has_unit = any(headings.read(cell).unit for cell in cells)
    is_settled = has_unit and not headings.is_only_another_topic(name)
    if not (is_settled or any(map(is_about_weight, cells))):
        message = f"{shown(name)} is named as something else. If a column holds body weights, name"
        start = " ".join(map(shown_row, rows[:2]))
        raise CoachError(f"{message} it with --weight-column. {start}", "no_weights_found")


def read(tables: Tables, person: str | None, flags: Flags) -> list[Found | Skip]:
    """The weigh-ins of the only table, or of every one that is plainly of them."""
    if "" in tables:
        return list(extract.from_table(tables[""], person, flags))
    parts = {name: _read_one(name, rows, person, flags) for name, rows in tables.items()}
    # People name their sheets for what they hold. An app may keep weights in a file of any name.
    sheets = [name for name in parts if "." not in name and Found in map(type, parts[name])]
    if any(map(is_about_weight, sheets)):
        for name in filter(says_something_else, sheets):
            parts[name] = [*extract.as_one(tables[name], _UNREAD)]
            warn_of_title(name)
    return [
        each._replace(part=name) if isinstance(each, Found) else each.within(name)
        for name, results in parts.items()
        for each in results
    ]


def none_is_plain(tables: Tables) -> CoachError:
    name = max(tables, key=lambda each: len(tables[each]))
    start = " ".join(map(shown_row, tables[name][:2]))
    return archive.choose_one(tables, "weights", f"{shown(name)} starts: {start}")
