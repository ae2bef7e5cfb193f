"""Finding the headings among a file's rows."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from coachkit.command.errors import shown, warn
from coachkit.parsing import values
from coachkit.tables import dates, headings, words
from coachkit.tables.cells import Row
from coachkit.tables.headings import DATE_KINDS as DATE_KINDS
from coachkit.tables.titled_tables import begins_another, with_second_line
from weight_log.importing import weight_cells

_IDLE = headings.NEUTRAL | words.section("titles")["idle"]
_PERIODS = (*DATE_KINDS, "month", "year", "weight")


class Section(NamedTuple):
    """Rows under one heading, and the rows above it. A file can hold several tables."""

    above: list[Row]
    header: list[str]
    rows: list[Row]

    @property
    def title(self) -> str:
        return " ".join(cell for row in self.above[-1:] for cell in row.cells)


def warn_of_title(title: str) -> None:
    warn(f"{shown(title)} was left out for its title. If it has weigh-ins, import it alone.")


def says_something_else(title: str) -> bool:
    """Whether a title has a word that is not for weight, a period or a part of a log."""
    if headings.is_about_weight(title):
        return headings.is_only_another_topic(title)
    said = set(headings.words_of(title[:100])) - _IDLE
    unknown = (word for word in said if headings.read(word).kind not in _PERIODS)
    return not all(dates.moments(f"1 {word} 2024") for word in unknown)


def _is_figure(cell: str) -> bool:
    return bool(dates.moments(cell)) or weight_cells.is_amount(cell)


def opens_a_table(row: Row, first: bool = True, named: Collection[str] = ()) -> bool:
    """`named` holds the headings that flags give, which need be in no language that we know."""
    cells = [cell for cell in row.cells if cell]
    if len(cells) < 2 or (not first and cells[0][0].isdigit()):
        return False
    if any(dates.is_written_date(cell) for cell in cells[:3]):
        return False
    if named and any(values.fold(cell) in named and not cell.isdigit() for cell in cells):
        return True
    meanings = [headings.read(cell) for cell in cells]
    dated = any(each.kind in DATE_KINDS and (first or not each.extra) for each in meanings)
    weighed = any(each.kind == "weight" for each in meanings)
    if any(map(_is_figure, cells)):
        return dated and weighed and not _is_figure(cells[0]) and first
    labelled = any(each.kind == "value" for each in meanings)
    labelled = labelled or any(headings.says(cell, headings.EDITED) for cell in cells)
    return dated or ((weighed or labelled) and first)


def _continues_header(row: Row) -> bool:
    """Whether a row is the heading's second line, such as one of units."""
    meanings = [headings.read(cell) for cell in row.cells]
    return (
        not any(map(_is_figure, row.cells))
        and any(each.kind == "weight" for each in meanings)
        and not any(each.kind in DATE_KINDS for each in meanings)
    )


def sections(rows: list[Row], named: Collection[str] = ()) -> list[Section]:
    """The first section has no heading: it is whatever stands above the first one."""
    found = [Section([], [], [])]
    has_data = False
    nothing = Row(0, [])
    for before, row, after in zip([nothing, *rows], rows, [*rows[1:], nothing]):
        last = found[-1]
        if last.header and not last.rows and _continues_header(row):
            last.header[:] = with_second_line(last.header, row)
        elif opens_a_table(row, not has_data, named) or (
            has_data and begins_another(before, row, after)
        ):
            above = [e for e in (*last.above, Row(0, last.header), *last.rows[-50:]) if e.cells]
            found.append(Section(last.rows[-1:] if has_data else above[-50:], [*row.cells], []))
            has_data = False
        elif has_data and len(row.cells) == 1 and headings.is_only_another_topic(row.cells[0]):
            found.append(Section([row], [], []))  # The title of a table that may have no headings.
            has_data = False
        else:
            last.rows.append(row)
            has_data = has_data or (bool(last.header) and any(map(dates.moments, row.cells)))
    return found
