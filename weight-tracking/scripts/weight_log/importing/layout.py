"""Finding a table's heading, and which columns hold the date, the weight and the unit."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from weight_log.importing import amounts, dates, headings
from weight_log.importing.rows import Row

_DATE_KINDS = ("date", "time", "day")
_ROWS_SAMPLED = 100


class Section(NamedTuple):
    """Rows under one heading, and the rows above it. A file can hold several tables."""

    above: list[Row]
    header: list[str]
    rows: list[Row]


class Series(NamedTuple):
    """The columns of one run of weigh-ins."""

    date: tuple[int, ...]  # One column, or year, month and day.
    weight: int
    unit: str = ""
    pounds: int | None = None  # Beside a column of stone.
    person: str = ""
    same_as_before: bool = False  # The previous column again, in another unit.


def _is_figure(cell: str) -> bool:
    return bool(dates.moments(cell)) or amounts.is_amount(cell)


def _opens_a_table(row: Row, first: bool) -> bool:
    cells = [cell for cell in row.cells if cell]
    if len(cells) < 2 or any(dates.is_written_date(cell) for cell in cells[:3]):
        return False
    meanings = [headings.read(cell) for cell in cells]
    dated = any(each.kind in _DATE_KINDS and (first or not each.extra) for each in meanings)
    weighed = any(each.kind == "weight" for each in meanings)
    if any(map(_is_figure, cells)):
        return dated and weighed and not _is_figure(cells[0]) and first
    return dated or (weighed and first)


def _continues_header(row: Row) -> bool:
    """Whether a row is the heading's second line, such as one of units."""
    meanings = [headings.read(cell) for cell in row.cells]
    return (
        not any(map(_is_figure, row.cells))
        and any(each.kind == "weight" for each in meanings)
        and not any(each.kind in _DATE_KINDS for each in meanings)
    )


def sections(rows: list[Row]) -> list[Section]:
    """The first section has no heading: it is whatever stands above the first one."""
    found = [Section([], [], [])]
    has_data = False
    for row in rows:
        last = found[-1]
        if last.header and not last.rows and _continues_header(row):
            pairs = zip_longest(last.header, row.cells, fillvalue="")
            last.header[:] = [" ".join(pair).strip() for pair in pairs]
        elif _opens_a_table(row, first=not has_data):
            above = [*last.above, Row(0, last.header), *last.rows]
            found.append(Section(last.rows[-1:] if has_data else above[-50:], [*row.cells], []))
            has_data = False
        else:
            last.rows.append(row)
            has_data = has_data or (bool(last.header) and any(map(dates.moments, row.cells)))
    return found


class Layout:
    """What each column of a section holds. `series` is empty if it is no table of weights."""

    def __init__(self, section: Section) -> None:
        self.section = section
        step = len(section.rows) // _ROWS_SAMPLED + 1
        self._sample = section.rows[::step] + section.rows[1:4] * (step > 1)
        width = max([len(section.header), *(len(row.cells) for row in self._sample)])
        self._labels = section.header + [""] * (width - len(section.header))
        self.meanings = [headings.read(label) for label in self._labels]
        self._words = {" ".join(headings.words_of(label)) for label in self._labels}
        self.is_own_export = [label.lower() for label in self._labels[:2]] == ["key", "date"]
        self._dates = self._date_columns()
        self.unit, self.person = self.column("unit"), self.column("person")
        self.metric = self._metric_column()
        weights, self.sure = self._weight_columns() if self._dates else ([], False)
        self.series = list(self._series(weights))

    def column(self, kind: str) -> int | None:
        return next(iter(self._columns(kind, exact=True)), None)

    def time_column(self, series: Series) -> int | None:
        """The column of times nearest to a series' dates."""
        timed = [
            column
            for column, meaning in enumerate(self.meanings)
            if column not in (*series.date, series.weight)
            and (meaning.kind == "time" or not self._labels[column])
            and any(
                dates.clock_text(cell) and (meaning.kind or ":" in cell)
                for cell in self._cells(column)
            )
        ]
        return min(timed, key=lambda column: abs(column - series.date[0] - 0.5), default=None)

    def _columns(self, kind: str, exact: bool = False) -> list[int]:
        return [
            column
            for column, meaning in enumerate(self.meanings)
            if meaning.kind == kind and not (exact and meaning.extra)
        ]

    def _cells(self, column: int) -> list[str]:
        return [row.at(column) for row in self._sample if row.at(column)]

    def _date_columns(self) -> list[tuple[int, ...]]:
        if self.is_own_export:
            return [(0,)]
        named = [column for kind in _DATE_KINDS for column in self._columns(kind)]
        found = [column for column in named if any(map(dates.moments, self._cells(column)))]
        parts = [self.column(kind) for kind in ("year", "month", "day")]
        if not found and None not in parts:
            return [tuple(column for column in parts if column is not None)]
        found = found or [
            column
            for column, meaning in enumerate(self.meanings)
            if meaning.kind not in ("decoy", "weight")
            and any(map(dates.is_written_date, self._cells(column)))
        ]
        found = found or named or self._yearless_columns()
        best = min(found, key=self._date_rank, default=None)
        # Tables side by side repeat the heading.
        return [(each,) for each in found if best is not None and self._same_label(each, best)]

    def _yearless_columns(self) -> list[int]:
        return [0] if self._labels and any(map(dates.lacks_year, self._cells(0))) else []

    def _date_rank(self, column: int) -> tuple[bool, bool, bool]:
        meaning = self.meanings[column]
        has_time = any(":" in cell for cell in self._cells(column))
        return (
            bool(meaning.extra),
            not any(map(dates.is_written_date, self._cells(column))),
            (not has_time),
        )

    def _same_label(self, column: int, other: int) -> bool:
        return self._labels[column] == self._labels[other]

    def _metric_column(self) -> int | None:
        """In a long table, the column that says which rows are weights."""
        if any(self.meanings[column].named for column in self._columns("weight")):
            return None
        for column, meaning in enumerate(self.meanings):
            if meaning.kind in ("metric", "person", ""):
                cells = {row.at(column) for row in self.section.rows}
                if any(map(names_weight, cells)):
                    self.person = None if self.person == column else self.person
                    return column
        return self.column("metric") if self.column("value") is not None else None

    def _weight_columns(self) -> tuple[list[int], bool]:
        """The likeliest columns, and whether they are known to hold weights."""
        taken = {column for columns in self._dates for column in columns}
        free = [column for column in range(len(self._labels)) if column not in taken]
        weights = [column for column in self._columns("weight") if column in free]
        figures = [column for column in free if any(map(amounts.is_amount, self._cells(column)))]
        unnamed = [column for column in figures if self.meanings[column].kind in ("", "metric")]
        choices = (
            [
                each
                for each in weights
                if self.meanings[each].named and not self.meanings[each].extra
            ],
            [each for each in weights if self.meanings[each].named],
            [each for each in weights if not self.meanings[each].extra],
            weights,
            self._columns("value", exact=True),
            [each for each in unnamed if any(map(amounts.unit_of, self._cells(each)))],
            [each for each in unnamed if not self._labels[each]] * (len(figures) == 1),
        )
        filled = (columns for columns in choices if any(each in figures for each in columns))
        columns = next(filled, weights)
        return (columns, True) if columns else (unnamed, False)

    def _series(self, columns: list[int]) -> Iterator[Series]:
        columns = [column for column in columns if self._cells(column)] or columns[:1]
        pounds = {each: self._pounds_beside(each) for each in columns}
        columns = [column for column in columns if column not in pounds.values()]
        seen: dict[tuple[int, ...], list[int]] = {}
        for column in columns:
            left = [each for each in self._dates if each[0] < column]
            seen.setdefault(left[-1] if left else self._dates[0], []).append(column)
        for date, group in seen.items():
            meanings = [self.meanings[column] for column in group]
            one_person = len({meaning.extra for meaning in meanings}) == 1
            converted = one_person and len({meaning.unit for meaning in meanings}) == len(group)
            twice_a_day = one_person and any(meaning.time_of_day for meaning in meanings)
            rivals = len({self.meanings[column].extra for column in columns}) > 1
            for column in group:
                name = self._owner(column, date[0] if len(group) == 1 else column)
                if self.sure and (converted or twice_a_day) and not rivals:
                    name = self._name_above(date[0]) if len(seen) > 1 else ""
                again = converted and column != group[0]
                yield Series(date, column, self.meanings[column].unit, pounds[column], name, again)

    def _pounds_beside(self, column: int) -> int | None:
        """The next column, if this one is whole stone and that is the pounds over."""
        pair = [meaning.unit for meaning in self.meanings[column : column + 2]]
        cells = self._cells(column + 1)
        over = all(re.match(r"(?:1[0-4]|\d)(?!\d)", cell) for cell in cells if cell[0].isdigit())
        return column + 1 if pair == ["st", "lb"] and over else None

    def _name_above(self, column: int) -> str:
        """The name over a column. A month or a year over a block of columns is no name."""
        above = self.section.above[-1] if self.section.above else Row(0, [])
        name = above.at(column) or above.at(column + 1) if len(above.cells) > 1 else ""
        return "" if re.search(r"\d", name) or dates.moments(f"1 {name} 2024") else name

    def _owner(self, column: int, block: int) -> str:
        label = self._labels[column]
        if label and self._labels.count(label) == 1:
            return label
        return self._name_above(block) or f"column {column + 1}"

    def date_order(self, series: Series) -> str:
        """The order that a heading such as "Date (DD/MM/YYYY)" or the app's layout states."""
        label = headings.plain(self._labels[series.date[0]])
        if re.search(r"\b(dd?|tt|jj|gg)\W+mm?\b", label):
            return "dmy"
        if re.search(r"\b(yy)+\W+mm?\W+dd?\b", label):
            return "ymd"
        if re.search(r"\bmm?\W+dd?\b", label) or self._is_fitbit_archive():
            return "mdy"
        # Where the decimal mark is a comma or the heading is "Datum", 01.04.2026 is in April.
        cells = [cell for cell in self._cells(series.date[0]) if dates.moments(cell)]
        dotted = all(re.search(r"\d\. ?\d\d?\. ?\d", cell) for cell in cells)
        commas = any("," in cell for cell in self._cells(series.weight))
        return "dmy" if dotted and (commas or label in ("datum", "dato", "дата")) else ""

    def _is_fitbit_archive(self) -> bool:
        return {"log id", "weight", "date"} <= self._words or {"logid", "weight"} <= self._words

    def likely_unit(self) -> str:
        """The unit of a comment, or of an app that always exports the same one."""
        remarks = self.section.above + [row for row in self._sample if len(row.cells) == 1]
        if unit := headings.unit_in_remarks([" ".join(row.cells) for row in remarks]):
            return unit
        if self._is_fitbit_archive():
            return "lb"
        squeezed = {words.replace(" ", "") for words in self._words}
        is_openscale = {"biceps", "caliper", "lbm", "visceralfat"} <= squeezed
        is_zepp = {"fatrate", "bodywaterrate", "musclerate"} <= squeezed
        return "kg" if is_openscale or is_zepp else ""


def names_weight(cell: str) -> bool:
    meaning = headings.read(cell)
    return meaning.kind == "weight" and meaning.named and not meaning.extra
