"""Delimited text as rows of cells."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import zip_longest

from coachkit import old_names
from coachkit.command.errors import CoachError
from weight_log.importing import dates, diary, headings, weight_cells
from weight_log.importing.rows import NO_FLAGS, Flags, Found, Row
from weight_log.importing.sections import opens_a_table

ROW_LIMIT = 330_000  # As many weigh-ins as fit in the log.
ROWS_TRANSPOSED = 50

_SEPARATORS = ",;\t|，；、"
_LINES_SAMPLED = 200
_MOST_COLUMNS = 16_384  # As many as a spreadsheet has.
_CONTENT = re.compile(rf'[^{_SEPARATORS}\s](?<!"")(?!(?<=")")')  # Nor is "" any.
_RULE = re.compile(r"[ |:+=-]*[-=][ |:+=-]*")

Lines = dict[int, str]


def check_length(rows: int) -> None:
    if rows > ROW_LIMIT:
        message = f"--file has more than {ROW_LIMIT:,} rows, which is all that the log can hold."
        raise CoachError(message, "too_large")


def _unwrapped(cell: str) -> str:
    """Spreadsheets keep a cell as text by writing ="…" or '…, and Markdown has **bold**."""
    if cell.startswith("**") and cell.endswith("**"):
        return cell[2:-2].strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1].strip()
    return cell[1:] if cell[:1] == "'" and cell[1:2].isdigit() else cell


def row_of(line: int, cells: list[str]) -> Row:
    clean = [_unwrapped(cell.strip()) if cell else cell for cell in cells[:_MOST_COLUMNS]]
    while clean and not clean[-1]:
        clean.pop()
    return Row(line, clean)


def _lines(text: str) -> Lines:
    """The lines that hold anything, by number. Spreadsheets add a million that do not."""
    lines: Lines = {}
    number, start, end = 1, 0, 0
    while match := _CONTENT.search(text, end):
        number += text.count("\n", start, match.start())
        start, end = text.rfind("\n", 0, match.start()) + 1, text.find("\n", match.start())
        lines[number] = text[start:end]
        check_length(len(lines))
    return lines


def _delimited(lines: Lines, separator: str) -> list[Row]:
    split = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    numbers, rows, start = list(lines), [], 0
    texts = [line.rstrip(separator).removeprefix("|") for line in lines.values()]
    try:
        reader = split((f"{line}\n" for line in texts), strict=True)
        for cells in reader:
            rows.append(row_of(numbers[start], cells))
            start = reader.line_num
    except csv.Error:
        # A stray quote must not swallow the rows after it, so each line stands alone.
        longest = csv.field_size_limit()
        return [row_of(n, next(split([line[:longest]]), [])) for n, line in zip(numbers, texts)]
    return rows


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
    for padding in "\x00\x1a\ufeff":
        text = text.replace(padding, "")
    lines = _lines(text + "\n")
    rules = [lines.pop(number) for number in list(lines) if _RULE.fullmatch(lines[number][:500])]
    numbers = list(lines)
    sample = {n: lines[n] for n in numbers[: _LINES_SAMPLED // 2] + numbers[-_LINES_SAMPLED // 2 :]}
    # One column, which a spreadsheet has saved again, is a whole line in quotes.
    if sample and all(re.fullmatch(r'"(?:[^"]|"")*"', line) for line in sample.values()):
        return from_text(re.sub('(?m)^"|"$', "", text).replace('""', '"'), flags)
    is_markdown = any("|" in rule for rule in rules)
    separators = "|" if is_markdown else [each for each in _SEPARATORS if each in text]
    ways = [partial(_delimited, separator=each) for each in separators]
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
