"""Noticing the kinds of record in a file, so that a reply can name the other imports to run."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict

from coachkit.command.errors import CoachError
from coachkit.tables import apple_health, delimited, headings, known_layouts, titled_tables
from coachkit.tables.cells import Row
from coachkit.tables.titled_tables import TitledTable

_COMMANDS = {
    "weights": "weight-tracking/scripts/weight-tracker.py import",
    "food": "reward-engine/scripts/meal-log.py import",
    "workouts": "health-plan/scripts/workout-log.py import",
}
_OPENING_LINES = 12


class OtherImport(TypedDict):
    kind: str
    command: str


def _is_of_weights(title: str, table: TitledTable) -> bool:
    if headings.is_another_topic(title) or any(
        headings.says(e, headings.GYM) for e in table.header
    ):
        return False
    if not any(headings.read(each).kind in headings.DATE_KINDS for each in table.header):
        return False
    is_long = any(headings.read(each).kind == "metric" for each in table.header)
    cells = {cell for row in table.rows for cell in row.cells[:5]} if is_long else table.header
    return any(headings.names_weight(cell) for cell in cells if not cell[:1].isdigit())


def kinds_in(path: str, rows: list[Row]) -> set[str]:
    kinds = {"food"} if apple_health.records_in_table(rows) else set()
    for table in titled_tables.divide(rows):
        title = table.titled(path)
        for kind in known_layouts.NEEDED:
            columns = known_layouts.find(kind, table.header, {})
            if columns and not known_layouts.is_doubtful(columns, title, table.header):
                kinds.add(kind)
        if _is_of_weights(title, table):
            kinds.add("weights")
    return kinds


def kinds_in_opening(path: str, start: str) -> set[str]:
    """The same, from the name and the first lines of a zip's member."""
    name = os.path.basename(path)
    if headings.is_about_weight(name) and not headings.is_another_topic(name):
        kinds = {"weights"}
    else:
        kinds = {"food"} if '"loggedFood"' in start else set()
    if start.startswith(("[", "{")):
        return kinds
    return kinds | kinds_in(path, delimited.rows_of("\n".join(start.splitlines()[:_OPENING_LINES])))


def named(own: str, noticed: set[str]) -> list[OtherImport]:
    others = (kind for kind in _COMMANDS if kind in noticed - {own})
    return [{"kind": kind, "command": _COMMANDS[kind]} for kind in others]


@contextmanager
def noticing(own: str) -> Iterator[set[str]]:
    """Yields the set that reading fills. A refusal, too, then names the other imports."""
    noticed: set[str] = set()
    try:
        yield noticed
    except CoachError as error:
        if not (others := named(own, noticed)):
            raise
        hints = " ".join(f"For its {each['kind']}, run {each['command']}." for each in others)
        raise CoachError(f"{error} {hints}", error.code, other_imports=others) from None
