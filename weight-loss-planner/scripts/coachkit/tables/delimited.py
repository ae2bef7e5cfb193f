"""Delimited text as rows of cells."""

from __future__ import annotations

import csv
import re
from functools import partial
from itertools import islice

from coachkit.tables import dates
from coachkit.tables.cells import Row, check_length, row_of

_SEPARATORS = ",;\t|，；、"
_LINES_SAMPLED = 100
# An odd number of quotes is content too, since it may close a cell that has several lines.
# A pattern that opens with a class skips empty rows several times faster.
_CONTENT = re.compile(rf'[^{_SEPARATORS}\s](?:(?<!")|(?<!"")(?:"")*(?!"))')
_RULE = re.compile(r"[ |:+=-]*[-=][ |:+=-]*")
_NUMBER = re.compile(r"[-+]?\.?\d[\d.,]*")

Lines = dict[int, str]


def _filled_lines(text: str) -> Lines:
    """The lines that hold anything, by number. Spreadsheets add a million that do not."""
    lines: Lines = {}
    number, start, end = 1, 0, 0
    while match := _CONTENT.search(text, end):
        number += text.count("\n", start, match.start())
        start, end = text.rfind("\n", 0, match.start()) + 1, text.find("\n", match.start())
        lines[number] = text[start:end]
        check_length(len(lines))
    return lines


def lines_of(text: str) -> tuple[Lines, bool]:
    """The lines that are neither empty nor a rule, and whether a rule was a Markdown table's."""
    for padding in "\x00\x1a\ufeff":
        text = text.replace(padding, "")
    lines = _filled_lines(text if text.endswith("\n") else text + "\n")
    rules = [lines.pop(number) for number in list(lines) if _RULE.fullmatch(lines[number][:500])]
    # One column, which a spreadsheet has saved again, is a whole line in quotes.
    if lines and all(re.fullmatch(r'"[^"]*(?:""[^"]*)*"', line) for line in lines.values()):
        return lines_of(re.sub('(?m)^"|"$', "", text).replace('""', '"'))
    return lines, any("|" in rule for rule in rules)


def separators_in(text: str) -> list[str]:
    return [each for each in _SEPARATORS if each in text]


def split(lines: Lines, separator: str) -> list[Row]:
    reader_of = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    numbers = list(lines)
    rows: list[Row] = []

    def text(place: int) -> str:
        return lines[numbers[place]].rstrip(separator).removeprefix("|")

    place = 0
    while place < len(numbers):
        start = place
        reader = reader_of((f"{text(n)}\n" for n in range(start, len(numbers))), strict=True)
        try:
            for cells in reader:
                rows.append(row_of(numbers[place], cells))
                place = start + reader.line_num
        except csv.Error:
            # A stray quote must not swallow the rows after it, so its line stands alone.
            alone = text(place)[: csv.field_size_limit()]
            rows.append(row_of(numbers[place], next(reader_of([alone]), [])))
            place += 1
    return rows


def is_figure(cell: str) -> bool:
    """Whether a cell is a bare number or a date."""
    return bool(_NUMBER.fullmatch(cell) or dates.moments(cell))


def rows_of(text: str) -> list[Row]:
    """The rows that are not empty, split at the mark that sets the most figures apart."""
    lines, separators = lines_of(text)[0], separators_in(text)
    sample = dict(islice(lines.items(), _LINES_SAMPLED))

    def fit(separator: str) -> tuple[int, int]:
        cells = [cell for row in split(sample, separator) for cell in row.cells[:100]]
        return sum(map(is_figure, cells)), len(cells)

    return [row for row in split(lines, max(separators, key=fit, default=",")) if row.cells]
