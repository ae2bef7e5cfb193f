"""Dividing a file's rows into tables, each under its own headings."""

from __future__ import annotations

import os
from collections.abc import Collection
from itertools import zip_longest
from typing import NamedTuple

from coachkit.parsing import values
from coachkit.tables import headings
from coachkit.tables.cells import Row
from coachkit.tables.delimited import is_figure

_NO_ROW = Row(0, [])


class TitledTable(NamedTuple):
    title: str  # The line above its headings, if that is a single cell.
    header: list[str]
    rows: list[Row]

    def titled(self, path: str) -> str:
        """Its file's name and its title. A line such as "Goal: 1,800" is a remark, not a title."""
        title = "" if any(map(str.isdigit, self.title)) else self.title
        return f"{os.path.basename(path)} {title}"


def _is_text(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) > 1 and not any(map(is_figure, filled))


def begins_another(before: Row, row: Row, after: Row) -> bool:
    """Whether a row heads a table, whatever its words: it is set apart, and figures follow it."""
    is_apart = len(before.cells) == 1 or row.line > before.line + 1
    if not (is_apart and len(row.cells) >= len(after.cells) and _is_text(row)):
        return False
    return any(map(is_figure, after.cells)) and not any(cell[:1].isdigit() for cell in row.cells)


def _lacks_its_figures(row: Row, after: Row) -> bool:
    """A record with no date of its own may be all text, but headings leave no figure bare."""
    bare = (cell for n, cell in enumerate(after.cells) if n and not row.at(n))
    return not row.cells[0] and any(map(is_figure, bare))


def with_second_line(header: list[str], row: Row) -> list[str]:
    """The headings with the line under them, such as one of units, where that adds anything."""
    joined = []
    for label, more in zip_longest(header, row.cells, fillvalue=""):
        is_idle = values.is_blank(more) or f"({more})" in label
        joined.append(label if is_idle else f"{label} {more}".strip())
    return joined


def _names_a_date(row: Row) -> bool:
    meanings = map(headings.read, row.cells)
    return any(each.kind in headings.DATE_KINDS and not each.extra for each in meanings)


def divide(rows: list[Row], named: Collection[str] = ()) -> list[TitledTable]:
    """`named` holds the headings that flags give. Rows above the first headings have none."""
    tables = [TitledTable("", [], [])]
    for before, row, after in zip([_NO_ROW, *rows], rows, [*rows[1:], _NO_ROW]):
        last = tables[-1]
        has_title = len(before.cells) == 1 and not is_figure(before.cells[0])
        if row.cells == last.header and not has_title:
            continue  # The headings again, as at the top of each page.
        if not _is_text(row) or (last.header and last.rows and _lacks_its_figures(row, after)):
            last.rows.append(row)
        elif last.header and not last.rows and all(len(cell) <= 6 for cell in row.cells):
            last.header[:] = with_second_line(last.header, row)
        elif (
            not (last.header and last.rows)
            or _names_a_date(row)
            or any(values.fold(cell) in named for cell in row.cells)
            or begins_another(before, row, after)
        ):
            tables.append(TitledTable(before.cells[0] if has_title else "", [*row.cells], []))
        else:
            last.rows.append(row)
    return [each for each in tables if any(len(row.cells) > 1 for row in each.rows)]
