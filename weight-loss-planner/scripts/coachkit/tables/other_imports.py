"""Noticing the kinds of record in a file, so that a reply can name the other imports to run."""

from __future__ import annotations

import os

from coachkit.tables import apple_health, delimited, headings, known_layouts, titled_tables
from coachkit.tables.cells import Row
from coachkit.tables.titled_tables import TitledTable

_OPENING_LINES = 12


def _is_of_weights(title: str, table: TitledTable) -> bool:
    kinds = {headings.read(each).kind for each in table.header}
    is_of_lifts = any(headings.says(each, headings.GYM) for each in table.header)
    if headings.is_another_topic(title) or kinds.isdisjoint(headings.DATE_KINDS):
        return False
    cells = {each for each in table.header if not is_of_lifts or headings.says(each, headings.BODY)}
    if "metric" in kinds:  # Each row names what it measures.
        cells = {cell for row in table.rows for cell in row.cells[:5]}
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
