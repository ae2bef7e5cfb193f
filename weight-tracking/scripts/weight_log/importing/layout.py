"""Finding which columns of a table hold the date, the weight and the unit."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from coachkit.parsing import values
from coachkit.tables import dates, headings, known_layouts
from coachkit.tables.cells import Row
from coachkit.tables.headings import DATE_KINDS, names_weight
from weight_log.importing import weight_cells
from weight_log.importing.rows import NO_FLAGS, Flags
from weight_log.importing.sections import Section

_DATE_PARTS = ("year", "month", "day")
_CELLS_SAMPLED = 200
_MOST_SERIES = 20
_APPS_OWN_DATES = ("timestampgmt", "mydate")  # The other dates of Garmin and Jefit are of syncing.
UTC_WORDS = frozenset(["utc", "gmt"])


class Series(NamedTuple):
    """The columns of one run of weigh-ins."""

    date: tuple[int, ...]  # One column, or year, month and day.
    weight: int
    unit: str = ""
    pounds: int | None = None  # Beside a column of stone.
    person: str = ""
    same_as_before: bool = False  # The previous column again, in another unit.


def _samples(section: Section) -> list[list[str]]:
    """The first cells of each column that are not empty."""
    columns: list[list[str]] = [[] for _ in section.header]
    for row in section.rows:
        columns += [[] for _ in row.cells[len(columns) :]]
        for column, cell in zip(columns, row.cells):
            if cell and len(column) < _CELLS_SAMPLED:
                column.append(cell)
    return columns


def _is_nutrient(meaning: headings.Heading) -> bool:
    """Such as "Carbs (g)", which only its unit makes a weight."""
    return meaning.unit == headings.GRAMS and bool(meaning.extra) and not meaning.named


def _names_a_lift(cell: str) -> bool:
    """Such as "Bench Press" or "3x5". "30 squats" is a remark on the day."""
    is_named = headings.says(cell, headings.LIFTS) and not re.search(r"\d", cell)
    return is_named or bool(re.fullmatch(r"\d*[x×] ?\d+", cell))


class Layout:
    """What each column of a section holds. `series` is empty if it is no table of weights.

    `sure` is False when the series are only columns of numbers, which may or may not be weights,
    and `dates` holds the columns of dates, or nothing if the table leaves them open.
    """

    def __init__(self, section: Section, person: str | None, flags: Flags = NO_FLAGS) -> None:
        self.section, self.cells = section, _samples(section)
        self.labels = section.header + [""] * (len(self.cells) - len(section.header))
        self.meanings = [headings.read(label) for label in self.labels]
        self.keys = ["".join(headings.words_of(label[:100])) for label in self.labels]
        self.names = set(self.keys)
        self.is_own_export = [label.lower() for label in self.labels[:2]] == ["key", "date"]
        self.dates = self._date_columns(flags)
        self.unit, self.metric = self._first("unit"), self._metric_column()
        self.person = None if self._first("person") == self.metric else self._first("person")
        is_titled_otherwise = headings.is_only_another_topic(section.title)
        if flags.weight_column:
            weights, self.sure = self._called(flags.weight_column), True
        elif is_titled_otherwise and not any(map(names_weight, self.labels)):
            weights, self.sure = [], False
        else:
            weights, self.sure = self._weight_columns(person)
        self.has_weights = self.sure and bool(weights)
        self.series = list(self._series(weights)) if self.dates else []

    def time_column(self, series: Series) -> int | None:
        """The column of times nearest to a series' dates."""
        timed = [
            column
            for column, meaning in enumerate(self.meanings)
            if column not in (*series.date, series.weight)
            and ((meaning.kind == "time" and not meaning.extra) or not self.labels[column])
            and self._has(column, dates.clock_text if meaning.kind else dates.is_written_time)
        ]
        return min(timed, key=lambda column: abs(column - series.date[0] - 0.5), default=None)

    def _has(self, column: int, test: Callable[[str], object]) -> bool:
        return any(map(test, self.cells[column]))

    def _columns(self, *kinds: str) -> list[int]:
        return [column for column, meaning in enumerate(self.meanings) if meaning.kind in kinds]

    def _plain(self, columns: list[int]) -> list[int]:
        """Those whose heading has no word that is not understood."""
        return [column for column in columns if not self.meanings[column].extra]

    def _first(self, kind: str) -> int | None:
        return next(iter(self._plain(self._columns(kind))), None)

    def _called(self, name: str) -> list[int]:
        columns = known_layouts.called(values.fold(name), self.labels)
        return [column for column in columns if column < len(self.labels)]

    def _date_columns(self, flags: Flags) -> list[tuple[int, ...]]:
        if flags.date_column:
            return [(column,) for column in self._called(flags.date_column)]
        if self.is_own_export:
            return [(0,)]
        for key in self.names.intersection(_APPS_OWN_DATES):
            return [(self.keys.index(key),)]
        usable = [
            n for n, each in enumerate(self.labels) if not headings.says(each, headings.EDITED)
        ]
        named = [column for column in usable if self.meanings[column].kind in DATE_KINDS]
        others = [n for n in usable if self.meanings[n].kind not in ("decoy", "weight")]
        if pattern := flags.date_format:
            fits = partial(dates.formatted, pattern=pattern, year=dates.NO_YEAR)
            found = [column for column in named + others if self._has(column, fits)]
            unnamed = [column for column in found if column not in named]
            is_open = unnamed == found and len({tuple(self.cells[n]) for n in found}) > 1
            return [] if is_open else [(column,) for column in found[:1]]
        found = [column for column in named if self._has(column, dates.moments)]
        parts = tuple(column for kind in _DATE_PARTS if (column := self._first(kind)) is not None)
        if not found and len(parts) == len(_DATE_PARTS):
            return [parts]
        found = found or [column for column in named if self._has(column, dates.lacks_year)][:1]
        found += [n for n in others if n not in named and self._has(n, dates.is_written_date)]
        found = found or [column for column in others[:1] if self._has(column, dates.lacks_year)]
        found.sort(key=lambda n: (self._date_rank(n), not self._has(n, lambda cell: ":" in cell)))
        rivals = [each for each in found if self._date_rank(each) == self._date_rank(found[0])]
        if any(self._contradicts(found[0], column) for column in rivals):
            return []
        # Tables side by side repeat the heading.
        return [(each,) for each in sorted(found) if self.labels[each] == self.labels[found[0]]]

    def _date_rank(self, column: int) -> tuple[bool, ...]:
        """A heading that says no more than "date" outranks such as "Date created"."""
        return (
            bool(self.meanings[column].extra or not self.labels[column]),
            not self._has(column, dates.is_written_date),
            headings.says(self.labels[column], UTC_WORDS),
        )

    def _contradicts(self, one: int, other: int) -> bool:
        """Whether two columns under different headings give different days."""
        if self.labels[one] == self.labels[other]:
            return False
        for row in self.section.rows[:_CELLS_SAMPLED]:
            first, second = (
                {moment.date() for moment in dates.moments(row.at(column)).values()}
                for column in (one, other)
            )
            if first and second and first.isdisjoint(second):
                return True
        return False

    def _metric_column(self) -> int | None:
        """In a long table, the column that says which rows are weights."""
        if any(self.meanings[column].named for column in self._columns("weight")):
            return None
        for column in self._columns("metric", "person", "")[:_CELLS_SAMPLED]:
            cells = {row.at(column) for row in self.section.rows if len(row.cells) > 2}
            if any(map(names_weight, cells)):
                return column
        return None if self._first("value") is None else self._first("metric")

    def _is_of_lifts(self) -> bool:
        """By its headings or its title, or by a column that names a lift in most rows."""
        if any(headings.says(label, headings.GYM) for label in self.labels):
            return True
        counts = [sum(map(_names_a_lift, self.cells[n])) for n in self._columns("", "decoy")]
        most = min(len(self.section.rows), _CELLS_SAMPLED) * 2 / 3
        is_listed = self.metric is None and any(count > most for count in counts)
        title = self.section.title
        return is_listed or (_names_a_lift(title) and headings.is_only_another_topic(title))

    def _weight_columns(self, person: str | None) -> tuple[list[int], bool]:
        """The likeliest columns, and whether they are known to hold weights."""
        free = {*range(len(self.labels))}.difference(*self.dates)
        figures = {column for column in free if self._has(column, weight_cells.is_amount)}
        if self._is_of_lifts():
            free = figures = {n for n in figures if headings.says(self.labels[n], headings.BODY)}
        weights = [column for column in self._columns("weight") if column in free]
        weights = [column for column in weights if not _is_nutrient(self.meanings[column])]
        named = [column for column in weights if self.meanings[column].named]
        unnamed = [column for column in self._columns("", "metric") if column in figures]
        owned = any(headings.names_an_owner(self.labels[column], person) for column in weights)
        choices = (
            weights if owned else self._plain(named),
            named,
            self._plain(weights),
            weights,
            self._plain(self._columns("value")),
            [column for column in unnamed if self._has(column, weight_cells.unit_of)],
            [column for column in unnamed if not self.labels[column] and len(figures) == 1],
        )
        columns = next((each for each in choices if figures.intersection(each)), weights)
        return (columns, True) if columns else (unnamed[:_MOST_SERIES], False)

    def _series(self, columns: list[int]) -> Iterator[Series]:
        filled = [each for each in columns if self._has(each, weight_cells.is_amount)]
        columns = filled or columns[:1]
        pounds = {each: self._pounds_beside(each) for each in columns}
        columns = [column for column in columns if column not in pounds.values()]
        blocks: dict[tuple[int, ...], list[int]] = {}
        for column in columns:
            left = [each for each in self.dates if each[0] < column]
            blocks.setdefault(left[-1] if left else self.dates[0], []).append(column)
        days = [day for date in blocks for day in {*self.cells[date[0]]} if dates.moments(day)]
        # Blocks side by side are months of one log, unless they cover the same days.
        rivals = len({*days}) < len(days) or len({self.meanings[n].extra for n in columns}) > 1
        for date, group in blocks.items():
            meanings = [self.meanings[column] for column in group]
            converted = len({meaning.unit for meaning in meanings}) == len(group)
            twice_a_day = any(meaning.time_of_day for meaning in meanings)
            alone = self.sure and (converted or twice_a_day) and not rivals
            for column, meaning in zip(group, meanings):
                name = self._owner(column, date[0] if len(group) == 1 else column)
                if alone:
                    name = self._name_above(date[0]) if len(blocks) > 1 else ""
                again = alone and converted and column != group[0]
                yield Series(date, column, meaning.unit, pounds[column], name, again)

    def _pounds_beside(self, column: int) -> int | None:
        """The next column, if this one is stone and that is the pounds over, not the total."""
        if [meaning.unit for meaning in self.meanings[column : column + 2]] != ["st", "lb"]:
            return None
        return None if self._has(column + 1, re.compile(r"\d{3}|[2-9]\d").match) else column + 1

    def _name_above(self, column: int) -> str:
        """The name over a column. A month or a year over a block of columns is no name."""
        above = self.section.above[-1] if self.section.above else Row(0, [])
        name = above.at(column) or above.at(column + 1) if len(above.cells) > 1 else ""
        return "" if re.search(r"\d", name) or dates.moments(f"1 {name} 2024") else name

    def _owner(self, column: int, block: int) -> str:
        label = self.labels[column]
        if label and self.labels.count(label) == 1:
            return label
        return self._name_above(block) or f"column {column + 1}"
