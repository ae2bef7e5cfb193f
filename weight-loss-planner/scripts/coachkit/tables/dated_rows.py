"""The rows of food or of workouts in a file, each with its date and its cells by role."""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property

from coachkit.command.errors import CoachError, shown
from coachkit.command.progress_line import ProgressLine
from coachkit.parsing import values
from coachkit.tables import (
    dates,
    delimited,
    export_file,
    headings,
    known_layouts,
    timing,
    titled_tables,
)
from coachkit.tables.cells import Row, listing, numbered, shown_row
from coachkit.tables.contents import Search
from coachkit.tables.export_file import Gathered
from coachkit.tables.known_layouts import Columns
from coachkit.tables.skips import Aside, Skip
from coachkit.tables.timing import Dating, Stamp
from coachkit.tables.titled_tables import TitledTable

_THREE_PLACES = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_DECIMAL = re.compile(r"[\d.,]*([.,])(?:\d\d?|\d{4,})")
_NUMBER_AND_UNIT = re.compile(r"(.*\d) ?([^\W\d_]+)")


class DatedTable:
    """A table whose columns are known. `part` is its sheet or member, if there are several."""

    def __init__(self, part: str, table: TitledTable, columns: Columns) -> None:
        self.part, self.table, self.columns = part, table, columns
        self.name = part or table.title or f"the table on line {table.rows[0].line}"

    def has(self, role: str) -> bool:
        return role in self.columns.by_role

    def text(self, row: Row, role: str) -> str:
        column = self.columns.by_role.get(role)
        return row.at(column.place) if column else ""

    def unit(self, row: Row, role: str) -> str:
        """The unit in the cell, else in the row's column of units, else in the heading."""
        units, column = known_layouts.units_of(role), self.columns.by_role.get(role)
        if match := _NUMBER_AND_UNIT.fullmatch(self.text(row, role)[:40]):
            return units.get(match[2].lower(), "")
        if stated := self.text(row, f"{role}_unit"):
            return units.get(values.fold(stated).rstrip("."), stated)
        return column.unit if column else ""

    @cached_property
    def _decimal_mark(self) -> str:
        """The one that the table's figures show, or "". If they show both, it is the dot."""
        columns = self.columns.by_role
        places = [columns[role].place for role in columns if known_layouts.units_of(role)]
        cells = {row.at(place) for row in self.table.rows for place in places}
        marks = {match[1] for cell in cells if (match := _DECIMAL.fullmatch(cell[:40]))}
        return "." if "." in marks else "".join(marks)

    def number(self, row: Row, role: str, allowed: values.Range) -> float | None:
        """None for an empty cell. The table's other figures settle what 1,080 and 1.080 mean."""
        text = self.text(row, role)
        if values.is_blank(text):
            return None
        match = _NUMBER_AND_UNIT.fullmatch(text[:40])
        if match and match[2].lower() in known_layouts.units_of(role):
            text = match[1]
        if match := _THREE_PLACES.fullmatch(text):
            # With no other sign, the dot in 1.080 groups only what is counted in thousands.
            decimal_mark = self._decimal_mark or ("." if allowed.high < 5000 else "")
            text = text.replace(match[1], "." if match[1] == decimal_mark else "")
        return allowed.check(values.number(text, role), role)

    def _rejoined(self, row: Row) -> Row:
        """A row whose name has an unquoted comma. That pushes text into the column of weights."""
        place, cells = self.columns.by_role[self.columns.spills].place, row.cells
        while self.text(Row(0, cells), "weight")[:1].isalpha() and place + 1 < len(cells):
            cells = [*cells[:place], ", ".join(cells[place : place + 2]), *cells[place + 2 :]]
        joined = Row(row.line, cells)
        is_whole = self.text(joined, "reps")[:1].isdigit() or ":" in self.text(joined, "seconds")
        return joined if is_whole else row

    def _records(self, skips: list[Skip]) -> Iterator[tuple[Row, str]]:
        """Each row that may be a record, with its date, which people leave out after the first."""
        when, width = "", len(self.table.header)
        for row in self.table.rows:
            row = self._rejoined(row) if self.columns.spills and len(row.cells) < 100 else row
            own = self.text(row, "date")
            is_named = any(self.text(row, role) for role in ("food", "meal", "exercise"))
            when = own or when
            if len(row.cells) < 2:
                continue
            if self.columns.is_nested and not dates.moments(own):
                skips.append(Aside(row.line, "no date, so taken for part of a day's total."))
            elif not headings.says_no(self.text(row, "deleted")):
                skips.append(Aside(row.line, "marked as deleted."))
            elif 0 < width < len(row.cells) and delimited.is_figure(row.cells[-1]):
                skips.append(Skip(row.line, "more cells than headings; is a comma unquoted?"))
            elif own or (when and is_named):
                yield row, when
            else:
                skips.append(Skip(row.line, "no date."))

    def rows(self, dating: Dating, skips: list[Skip]) -> Iterator[tuple[Row, datetime]]:
        """The rows that have a date. Each other goes in `skips`."""
        people = {self.text(row, "person") for row in self.table.rows} - {""}
        if len(people) > 1:
            message = f"--file has rows of {listing(sorted(people))}. Ask for theirs alone."
            raise CoachError(message, "several_people")
        label = Row(0, self.table.header).at(self.columns.by_role["date"].place)
        order = self.columns.order or dates.order_stated(label)
        records = list(self._records(skips))
        stamps = [Stamp(row.line, when, order) for row, when in records]
        with ProgressLine() as progress:
            for (row, when), moment in zip(records, timing.moments(stamps, dating)):
                progress.update(f"Reading line {row.line:,} of {self.table.rows[-1].line:,}")
                if isinstance(moment, str):
                    skips.append(Skip(row.line, moment))
                elif moment.date() > dating.now.date():
                    skips.append(Skip(row.line, f"{shown(when)} is in the future."))
                else:
                    yield row, moment


def _named_columns(given: Namespace) -> dict[str, str]:
    """What each `--ROLE-column` flag says, by role."""
    flags = {key: value for key, value in vars(given).items() if key.endswith("_column")}
    return {
        key.removesuffix("_column"): values.text(value, f"--{key.replace('_', '-')}")
        for key, value in flags.items()
        if value is not None
    }


def gather(given: Namespace, kind: str, noticed: set[str]) -> Gathered:
    labels = [values.fold(name) for name in _named_columns(given).values() if not name.isdigit()]

    def is_promising(_: str, start: str) -> bool:
        return bool(labels) and all(label in values.fold(start) for label in labels)

    search = Search(kind, is_promising, delimited.rows_of, given.sheet, given.encoding)
    return export_file.read(given.file, search, noticed)


def _refusal(kind: str, tables: list[tuple[str, TitledTable]], cause: str = "") -> CoachError:
    """Shows the longest table, with the numbers that the column flags take."""
    parts = [f"--file has no {kind} that can be read.", cause]
    if tables:
        part, table = max(tables, key=lambda pair: len(pair[1].rows))
        flags = ", ".join(f"--{role}-column" for role in known_layouts.NEEDED[kind])
        parts.append(f"If this table is of their {kind}, give a heading or a number to {flags}.")
        first = next(row for row in table.rows if len(row.cells) > 1)
        parts += [
            part and f"{shown(part)}:",
            f"Headings: {numbered(table.header)}.",
            shown_row(first),
        ]
    if len(names := dict(tables)) > 1:
        parts.append(f"--sheet takes one of {listing(names)}.")
    return CoachError(" ".join(filter(None, parts)), f"no_{kind}_found")


def recognise(
    file: Gathered, kind: str, given: Namespace, skips: list[Skip], is_needed: bool = True
) -> list[DatedTable]:
    """The tables of this kind. Each other is one entry of `skips`."""
    named, sheets = _named_columns(given), file.tables
    labels = [values.fold(name) for name in named.values() if not name.isdigit()]
    tables = [(p, t) for p, rows in sheets.items() for t in titled_tables.divide(rows, labels)]
    longest = max((table for _, table in tables), key=lambda each: len(each.rows), default=None)
    sure: list[DatedTable] = []
    doubtful: list[DatedTable] = []
    for part, table in tables:
        if longest and len(labels) < len(named) and table.header != longest.header:
            continue  # A column's number is one in the table that the refusal showed.
        if columns := known_layouts.find(kind, table.header, named):
            title = table.titled(part or given.file)
            is_doubtful = known_layouts.is_doubtful(columns, title, table.header)
            (doubtful if is_doubtful else sure).append(DatedTable(part, table, columns))
    is_named = known_layouts.NEEDED[kind][-1] in named
    found = sure or (doubtful if is_named else [])
    if is_needed and not found:
        if file.errors:
            raise file.errors[0]
        cause = "Its title or headings suggest plans, or calories burned." if doubtful else ""
        raise _refusal(kind, tables, cause if tables else "It has no rows of figures.")
    read = {id(each.table) for each in found}
    skips += [Skip(0, str(error)) for error in file.errors]
    for part, table in tables:
        if table.header and id(table) not in read:
            reason = f"a table that is not of {kind}: {listing(table.header[:4])}."
            skips.append(Aside(table.rows[0].line, reason).within(part))
    return found


def nothing_read(kind: str, skips: list[Skip]) -> CoachError:
    """For a file whose columns are known, but whose every row is left out."""
    first = min(skips, key=lambda each: (isinstance(each, Aside), each.line), default=None)
    cause = f" Line {first.line}: {first.reason}" if first else ""
    return CoachError(f"--file has no {kind} that can be read.{cause}", f"no_{kind}_found")
