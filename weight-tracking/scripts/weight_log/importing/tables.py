"""Delimited text and JSON as rows of cells."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from typing import Any

from coachkit.command.errors import CoachError
from coachkit.files import reading
from weight_log.importing import amounts, dates, headings
from weight_log.importing.rows import Row

_SEPARATORS = ",;\t|，；、"
_LINES_SAMPLED = 200
_MOST_COLUMNS = 16_384  # As many as a spreadsheet has.
_NOTE = re.compile(
    r"(.{5,60}?)[\s:：=–—-]+(?:体重)?(\d+ ?st\w* ?\d+ ?\w*|\d+(?:[.,]\d+)? ?[^\W\d]{0,9})\s*"
)


def _unwrapped(cell: str) -> str:
    """Spreadsheets keep a cell as text by writing ="…" or '…."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1].strip()
    return cell[1:] if cell[:1] == "'" and cell[1:2].isdigit() else cell


def _row(line: int, cells: list[str]) -> Row:
    clean = [_unwrapped(cell.strip()) for cell in cells[:_MOST_COLUMNS]]
    while clean and not clean[-1]:
        clean.pop()
    return Row(line, clean)


def _delimited(lines: list[str], separator: str) -> list[Row]:
    split = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    rows, start = [], 1
    try:
        reader = split((f"{line}\n" for line in lines), strict=True)
        for cells in reader:
            rows.append(_row(start, cells))
            start = reader.line_num + 1
    except csv.Error:
        # A stray quote must not swallow the rows after it, so each line stands alone.
        longest = csv.field_size_limit()
        return [_row(n, next(split([line[:longest]]), [])) for n, line in enumerate(lines, 1)]
    return rows


def _aligned(lines: list[str], gap: str) -> list[Row]:
    """Columns that are lined up with spaces."""
    return [_row(number, re.split(gap, line.strip())) for number, line in enumerate(lines, 1)]


def _noted(lines: list[str]) -> list[Row]:
    """Lines from a notes app, such as `4 March 2026: 82.4 kg`."""
    matches = ((_NOTE.fullmatch(line.strip()[:100]), line) for line in lines)
    return [
        _row(number, list(match.groups()) if match else [line])
        for number, (match, line) in enumerate(matches, 1)
    ]


def _fit(rows: list[Row]) -> int:
    """How much rows look like dated figures under a heading."""
    score = 0
    for row in rows:
        if len(cells := [cell for cell in row.cells[:60] if cell]) > 1:
            kinds = {headings.read(cell).kind for cell in cells}
            dated = any(dates.moments(cell) or dates.clock_text(cell) for cell in cells)
            score += ("weight" in kinds and bool(kinds & {"date", "time", "day"})) * 2
            score += dated and any(map(amounts.is_amount, cells))
    return score


def from_text(text: str) -> list[Row]:
    """The rows that are not empty, split in whichever way makes the best table."""
    lines = re.sub("[\x00\x1a\ufeff]", "", text).split("\n")
    if len(re.findall("[\x00-\x08]", text[:2000].rstrip("\x00"))) > 5:
        message = "--file is not text; give a CSV or JSON file, or an Apple Health export."
        raise CoachError(message, "unsupported_file")
    sample = [line for line in lines if line.strip(_SEPARATORS + " ")]
    if len(sample) > _LINES_SAMPLED:
        sample = sample[: _LINES_SAMPLED // 2] + sample[-_LINES_SAMPLED // 2 :]
    ways = [partial(_delimited, separator=each) for each in _SEPARATORS if each in text]
    # One column, which a spreadsheet has saved again, is a whole line in quotes.
    if sample and all(re.fullmatch(r'"(?:[^"]|"")*"', line) for line in sample):
        return from_text("\n".join(line[1:-1].replace('""', '"') for line in lines))
    best = max(ways, key=lambda way: _fit(way(sample)), default=None)
    if best is None or not _fit(best(sample)):
        spaced = [partial(_aligned, gap=r"\s{2,}"), partial(_noted), partial(_aligned, gap=r"\s+")]
        best = max([*ways, *spaced], key=lambda way: _fit(way(sample)))
    return [row for row in best(lines) if row.cells]


def transposed(rows: list[Row]) -> list[Row]:
    """A table whose dates run along a row. A weigh-in's line is then its column."""
    wide = [row.cells for row in rows[:50] if len(row.cells) > 1]
    turned = (_row(n, list(cells)) for n, cells in enumerate(zip_longest(*wide, fillvalue=""), 1))
    return [row for row in turned if row.cells]


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key} ")
        elif not isinstance(value, list):
            yield prefix + " ".join(headings.words_of(key)), "" if value is None else str(value)


def _records(document: Any) -> list[Any]:
    """A list, a map from dates, or the longest of either inside an object."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else []
    dated = [
        {"date": key, **(value if isinstance(value, dict) else {"value": value})}
        for key, value in document.items()
        if dates.moments(key)
    ]
    return dated or max(map(_records, document.values()), key=len, default=[]) or [document]


def from_json(data: bytes, name: str) -> list[Row]:
    """Records as a table under their keys. A weigh-in's line is its place in the list."""
    try:
        document = reading.parse_json(data, name, unique_keys=True)
    except CoachError as error:
        lines = [line.strip() for line in data.splitlines() if line.strip()]
        if error.code != "invalid_json" or not all(line[:1] + line[-1:] == b"{}" for line in lines):
            raise
        document = [reading.parse_json(line, name, unique_keys=True) for line in lines]
    listed = _records(document)
    if all(isinstance(record, list) for record in listed):
        return [_row(number, list(map(str, cells))) for number, cells in enumerate(listed, 1)]
    records = [dict(_fields(each)) if isinstance(each, dict) else {} for each in listed]
    keys = list(dict.fromkeys(key for record in records for key in record))[:200]
    rows = (_row(n, [each.get(key, "") for key in keys]) for n, each in enumerate(records, 1))
    return [Row(0, keys), *rows]
