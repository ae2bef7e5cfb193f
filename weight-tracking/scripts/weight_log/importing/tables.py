"""Text as rows of cells, or as whole lines if it is a diary of weights."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import zip_longest

from coachkit import old_names
from coachkit.tables import dates, delimited, headings
from coachkit.tables.cells import Row, row_of
from coachkit.tables.delimited import Lines
from weight_log.importing import diary, weight_cells
from weight_log.importing.rows import NO_FLAGS, Flags, Found
from weight_log.importing.sections import opens_a_table

ROWS_TRANSPOSED = 50

_LINES_SAMPLED = 200


def _aligned(lines: Lines, gap: str) -> list[Row]:
    """Columns that are lined up with spaces."""
    return [row_of(number, re.split(gap, line.strip())) for number, line in lines.items()]


def _whole(lines: Lines) -> list[Row]:
    return [Row(number, [line.strip()]) for number, line in lines.items()]


def _with_prose_whole(rows: list[Row], lines: Lines) -> Iterator[Row]:
    """Above the first heading, a line whose date is no cell of its own is not to be divided."""
    is_above = True
    for row in rows:
        is_above = is_above and not opens_a_table(row)
        has_date_cell = (dates.moments(cell) or dates.lacks_year(cell) for cell in row.cells)
        is_prose = is_above and not any(has_date_cell) and diary.split_date(lines[row.line])[0]
        yield Row(row.line, [lines[row.line].strip()]) if is_prose else row


def _is_dated_figure(cells: list[str]) -> bool:
    dated = [cell for cell in cells if dates.moments(cell) or dates.is_written_time(cell)]
    return bool(dated) and len(cells) > 1 and any(map(weight_cells.is_amount, cells))


def _fit(rows: Iterable[Row]) -> tuple[int, int]:
    """How much rows look like dated figures under a heading, and then like figures at all."""
    score = figures = 0
    for row in rows:
        if len(cells := [cell for cell in row.cells[:60] if cell]) > 1:
            kinds = {headings.read(cell).kind for cell in cells if not cell[0].isdigit()}
            score += ("weight" in kinds and bool(kinds & {"date", "time", "day"})) * 2
            score += _is_dated_figure(cells)
            figures += sum(map(weight_cells.is_amount, cells))
    return score, figures


def _stands_under_its_heading(rows: list[Row]) -> bool:
    first = next((row for row in rows if _is_dated_figure(row.cells)), Row(0, []))
    above = (row for row in rows if row.line < first.line)
    has_several = sum(map(weight_cells.is_amount, first.cells)) > 1
    return any(
        (has_several or len(row.cells) == len(first.cells)) and opens_a_table(row) for row in above
    )


def from_text(text: str, flags: Flags = NO_FLAGS) -> list[Row]:
    """The rows that are not empty, split in whichever way makes the best table."""
    lines, is_markdown = delimited.lines_of(text)
    numbers = list(lines)
    sample = {n: lines[n] for n in numbers[: _LINES_SAMPLED // 2] + numbers[-_LINES_SAMPLED // 2 :]}
    separators = ["|"] if is_markdown else delimited.separators_in(text)
    ways = [partial(delimited.split, separator=each) for each in separators]
    best = max(ways, key=lambda way: _fit(way(sample)), default=None)
    if best is None or not (is_markdown or _fit(best(sample))[0]):
        spaced = [partial(_aligned, gap=r"\s{2,}|\t"), partial(_aligned, gap=r"\s+")]
        best = max([*ways, *spaced], key=lambda way: _fit(way(sample)))
        is_table = flags.say_where or _stands_under_its_heading(best(sample))
        if not is_table and any(isinstance(each, Found) for each in diary.read(_whole(sample))):
            return _whole(lines)
    rows = [row for row in best(lines) if row.cells]
    return rows if flags.say_where else list(_with_prose_whole(rows, lines))


def transposed(rows: list[Row]) -> list[Row]:
    """A table whose dates run along a row. A weigh-in's line is then its column."""
    wide = [row.cells for row in rows[:ROWS_TRANSPOSED] if len(row.cells) > 1]
    turned = (row_of(n, list(cells)) for n, cells in enumerate(zip_longest(*wide, fillvalue=""), 1))
    return [row for row in turned if row.cells]


__getattr__ = old_names.kept_by(__name__)
