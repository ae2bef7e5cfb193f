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
from coachkit.tables import dates, delimited, export_file, headings, known_layouts, timing
from coachkit.tables.cells import Row, listing, numbered, shown_row
from coachkit.tables.contents import Search
from coachkit.tables.export_file import Gathered
from coachkit.tables.import_report import Aside, ImportReport, Skip
from coachkit.tables.known_layouts import Columns
from coachkit.tables.timing import Dating, Stamp
from coachkit.tables.titled_tables import TitledTable, divide

_THREE_PLACES = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_DECIMAL = re.compile(r"[\d.,]*([.,])(?:\d\d?|\d{4,})|(?:0|\d{4,})([.,])\d{3}")
_NUMBER_AND_UNIT = re.compile(r"(.*\d) ?([^\W\d_]+)")


class DatedTable:
    """A table whose columns are known. `part` is its sheet or member, if there are several."""

    def __init__(self, part: str, table: TitledTable, columns: Columns, skips: list[Skip]) -> None:
        self.part, self.table, self.columns, self._skips = part, table, columns, skips
        self.name = part or table.title or f"the table on line {table.rows[0].line}"

    def leave_out(self, skip: Skip) -> None:
        self._skips.append(skip.within(self.part))

    def text(self, row: Row, role: str) -> str:
        return row.at(self.columns.places.get(role))

    def unit(self, row: Row, role: str) -> str:
        """The unit in the cell, else in the row's column of units, else in the heading."""
        units = known_layouts.units_of(role)
        if match := _NUMBER_AND_UNIT.fullmatch(self.text(row, role)[:40]):
            return units.get(match[2].lower(), "")
        if stated := self.text(row, f"{role}_unit"):
            return units.get(values.fold(stated).rstrip("."), stated)
        return self.columns.units.get(role, "")

    @cached_property
    def _decimal_mark(self) -> str:
        """The one that the table's figures show, or "". If they show both, it is the dot."""
        places = [n for role, n in self.columns.places.items() if known_layouts.units_of(role)]
        cells = {row.at(place) for row in self.table.rows for place in places}
        marks = {match[1] or match[2] for cell in cells if (match := _DECIMAL.fullmatch(cell[:40]))}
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
        place, joined = self.columns.places[self.columns.spills], row
        for _ in row.cells:
            weight = self.text(joined, "weight")
            if not weight or delimited.is_figure(weight):
                break
            cells = [*joined.cells]
            cells[place : place + 2] = [", ".join(cells[place : place + 2])]
            joined = Row(row.line, cells)
        measures = (self.text(joined, role) for role in ("reps", "distance", "seconds"))
        return joined if any(each[:1].isdigit() for each in measures) else row

    def _records(self) -> Iterator[tuple[Row, str]]:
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
                self.leave_out(Aside(row.line, "no date, so taken for part of a day's total."))
            elif not headings.says_no(self.text(row, "deleted")):
                self.leave_out(Aside(row.line, "marked as deleted."))
            elif 0 < width < len(row.cells) and delimited.is_figure(row.cells[-1]):
                self.leave_out(Skip(row.line, "more cells than headings; is a comma unquoted?"))
            elif own or (when and is_named):
                yield row, when
            else:
                self.leave_out(Skip(row.line, "no date."))

    def rows(self, dating: Dating) -> Iterator[tuple[Row, datetime]]:
        """The rows that have a date. Each other is left out."""
        people = {self.text(row, "person") for row in self.table.rows} - {""}
        if len(people) > 1:
            message = f"--file has rows of {listing(sorted(people))}. Ask for theirs alone."
            raise CoachError(message, "several_people")
        label = Row(0, self.table.header).at(self.columns.places["date"])
        order = self.columns.order or dates.order_stated(label)
        records = list(self._records())
        stamps = [Stamp(row.line, when, order) for row, when in records]
        with ProgressLine() as progress:
            for (row, when), moment in zip(records, timing.moments(stamps, dating)):
                progress.update(f"Reading line {row.line:,} of {self.table.rows[-1].line:,}")
                if isinstance(moment, str):
                    self.leave_out(Skip(row.line, moment))
                elif moment.date() > dating.now.date():
                    self.leave_out(Skip(row.line, f"{shown(when)} is in the future."))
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


def _labels(given: Namespace) -> list[str]:
    """The headings among the named columns."""
    return [values.fold(name) for name in _named_columns(given).values() if not name.isdigit()]


def gather(given: Namespace, report: ImportReport) -> Gathered:
    labels = _labels(given)

    def is_promising(_: str, start: str) -> bool:
        return bool(labels) and all(label in values.fold(start) for label in labels)

    search = Search(report.kind, is_promising, delimited.rows_of, given.sheet, given.encoding)
    return export_file.read(given.file, search, report.noticed)


def _refusal(kind: str, tables: list[tuple[str, TitledTable]], is_doubtful: bool) -> CoachError:
    """Shows the longest table, with the numbers that the column flags take."""
    message = f"--file has no {kind} that can be read."
    if not tables:
        return CoachError(f"{message} It has no rows of figures.", f"no_{kind}_found")
    if is_doubtful:
        message += " Its title or headings suggest plans, or calories burned."
    part, table = max(tables, key=lambda pair: len(pair[1].rows))
    flags = ", ".join(f"--{role}-column" for role in known_layouts.NEEDED[kind])
    first = next(row for row in table.rows if len(row.cells) > 1)
    message += (
        f" If {shown(part) if part else 'this table'} is of their {kind}, give a heading or a "
        f"number to {flags}. Headings: {numbered(table.header)}. {shown_row(first)}"
    )
    if len(names := dict(tables)) > 1:
        message += f" --sheet takes one of {listing(names)}."
    return CoachError(message, f"no_{kind}_found")


def recognise(file: Gathered, given: Namespace, report: ImportReport) -> list[DatedTable]:
    """The tables of the report's kind, or a refusal. Each other is one of its skips."""
    kind, named, labels = report.kind, _named_columns(given), _labels(given)
    tables = [(part, each) for part, rows in file.tables.items() for each in divide(rows, labels)]
    longest = max((table for _, table in tables), key=lambda each: len(each.rows), default=None)
    sure: list[DatedTable] = []
    doubtful: list[DatedTable] = []
    for part, table in tables:
        if longest and len(labels) < len(named) and table.header != longest.header:
            continue  # A column's number is one in the table that the refusal showed.
        if columns := known_layouts.find(kind, table.header, named):
            title = table.titled(part or given.file)
            is_doubtful = known_layouts.is_doubtful(columns, title, table.header)
            (doubtful if is_doubtful else sure).append(
                DatedTable(part, table, columns, report.skips)
            )
    is_named = known_layouts.NEEDED[kind][-1] in named
    # An app's export has many small tables beside the log, and their calories are not food.
    found = [each for each in sure if each.columns.app] or sure or (doubtful if is_named else [])
    if not found:
        raise file.errors[0] if file.errors else _refusal(kind, tables, bool(doubtful))
    report.skips += [Skip(0, str(error)) for error in file.errors]
    read = {id(each.table) for each in found}
    for part, table in tables:
        if table.header and id(table) not in read:
            reason = f"a table that is not of {kind}: {listing(table.header[:4])}."
            report.skips.append(Aside(table.rows[0].line, reason).within(part))
    return found
