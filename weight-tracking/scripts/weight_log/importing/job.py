"""The `import` command, from its flags as typed to its reply."""

from __future__ import annotations

import re
from argparse import Namespace
from contextlib import suppress
from datetime import datetime, timezone
from typing import TypedDict

from coachkit.command.errors import CoachError, shown
from coachkit.parsing import clock, units, values
from coachkit.records import measures
from weight_log import display
from weight_log.folder import Folder
from weight_log.importing import dates, headings, merge, readings, source
from weight_log.importing.rows import Flags, Options

MOST_SKIPS_LISTED = 1000

_YEAR = values.Range(1971, 2999)


class Skipped(TypedDict):
    line: int
    reason: str


class Imported(TypedDict):
    added: int
    duplicates: int
    first: display.Stored | None
    last: display.Stored | None
    dry_run: bool
    skipped_count: int
    skipped: list[Skipped]


def _text(value: str | None, flag: str) -> str | None:
    return None if value is None else values.text(value, flag)


def _date_format(value: str | None) -> str | None:
    pattern = _text(value, "--date-format")
    if pattern is None:
        return None
    example = datetime(2024, 3, 14, 7, 30, tzinfo=timezone.utc)
    with suppress(ValueError, re.error):
        read = dates.formatted(example.strftime(pattern), pattern, example.year)
        if read and read.date() == example.date():
            return pattern
    message = (
        f"--date-format must give day and month as strptime does (%d.%m.%Y), not {shown(value)}."
    )
    raise CoachError(message, "invalid_date_format")


def _options(given: Namespace, folder: Folder) -> Options:
    unit, order = _text(given.unit, "--unit"), given.date_order
    return Options(
        folder.zone,
        clock.now(folder.zone),
        None if unit is None else headings.unit_named(unit) or units.weight_unit(unit, "--unit"),
        None if order is None else values.choice(order, "--date-order", dates.ORDERS),
        _text(given.person, "--person"),
        _date_format(given.date_format),
        None if given.year is None else _YEAR.whole(given.year, "--year"),
        measures.is_ambiguous("jin", folder.workspace.language()),
    )


def run(given: Namespace, folder: Folder) -> Imported:
    options = _options(given, folder)
    flags = Flags(
        _text(given.date_column, "--date-column"),
        _text(given.weight_column, "--weight-column"),
        options.date_format,
        _text(given.sheet, "--sheet"),
        _text(given.encoding, "--encoding"),
    )
    rows, stored = source.read(given.file, options.person, flags), folder.read()
    found, skipped = readings.settle(rows, options, stored.entries)
    if given.dry_run:
        added = merge.merge(stored, found)
    else:
        added = folder.change(lambda locked: merge.merge(locked, found))
    return {
        "added": len(added),
        "duplicates": len(found) - len(added),
        "first": display.stored(added[0]) if added else None,
        "last": display.stored(added[-1]) if added else None,
        "dry_run": given.dry_run,
        "skipped_count": len(skipped),
        "skipped": [{"line": line, "reason": why} for line, why in skipped[:MOST_SKIPS_LISTED]],
    }
