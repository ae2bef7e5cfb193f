"""A row of cells, the limit on rows, and how a message quotes them."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import NamedTuple

from coachkit.command.errors import CoachError, shown

ROW_LIMIT = 330_000

_MOST_COLUMNS = 16_384  # As many as a spreadsheet has.
_MOST_CELLS_SHOWN = 40


class Row(NamedTuple):
    """One line of a table, or one record of a JSON file."""

    line: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


Tables = dict[str, list[Row]]  # By path and sheet, as "a.xlsx: Log". An only table has no name.


def check_length(rows: int) -> None:
    if rows > ROW_LIMIT:
        message = f"--file has more than the limit of {ROW_LIMIT:,} rows. Import a part at a time."
        raise CoachError(message, "too_large")


def _unwrapped(cell: str) -> str:
    """Spreadsheets keep a cell as text by writing ="…" or '…, and Markdown has **bold**."""
    if cell.startswith("**") and cell.endswith("**"):
        return cell[2:-2].strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1].strip()
    return cell[1:] if cell[:1] == "'" and cell[1:2].isdigit() else cell


def row_of(line: int, cells: list[str]) -> Row:
    """Equal cells share one string, since an export may repeat a few figures a million times."""
    clean = [cell and sys.intern(_unwrapped(cell.strip())) for cell in cells[:_MOST_COLUMNS]]
    while clean and not clean[-1]:
        clean.pop()
    return Row(line, clean)


def listing(names: Iterable[str]) -> str:
    listed = list(names)
    return ", ".join(map(shown, listed[:20])) + (", …" if len(listed) > 20 else "")


def numbered(cells: list[str]) -> str:
    filled = [f"[{number}] {shown(cell)}" for number, cell in enumerate(cells, 1) if cell]
    return ", ".join(filled[:_MOST_CELLS_SHOWN]) or "none"


def shown_row(row: Row) -> str:
    return f"Line {row.line}: {numbered(row.cells)}."
