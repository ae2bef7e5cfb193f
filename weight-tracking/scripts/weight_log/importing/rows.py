"""What the stages of an import hand to one another."""

from __future__ import annotations

from datetime import datetime, tzinfo
from typing import NamedTuple

from coachkit import old_names
from coachkit.parsing import values
from coachkit.parsing.units import Weight
from coachkit.tables.import_report import Skip


class Flags(NamedTuple):
    """Where the caller says that the weigh-ins are. A column is a heading or a number from 1."""

    date_column: str | None = None
    weight_column: str | None = None
    date_format: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    @property
    def columns(self) -> list[str]:
        return [values.fold(each) for each in (self.date_column, self.weight_column) if each]

    @property
    def say_where(self) -> bool:
        """Whether the caller has described a table, so that no line is read as prose."""
        return bool(self.columns or self.date_format)


NO_FLAGS = Flags()


class Options(NamedTuple):
    """How to read what was found."""

    zone: tzinfo
    now: datetime
    unit: str | None = None
    order: str | None = None
    person: str | None = None
    date_format: str | None = None
    year: int | None = None
    jin_is_ambiguous: bool = False  # Where Traditional Chinese is written, 斤 is 600 g or so.


class Found(NamedTuple):
    """The text of one weigh-in, with whatever the file says about how to read it."""

    line: int
    when: str
    amount: str
    unit: str = ""
    person: str = ""
    likely_unit: str = ""  # From a comment or the app's layout, so --unit outranks it.
    order: str = ""
    local_offset: bool = False  # Whether +00:00 is where the person was, not a server's clock.
    utc: bool = False  # Whether a time with no offset is in UTC.
    zone: str = ""  # Where the person was.
    part: str = ""  # Its table, among several.
    sample: str = ""  # The table's headings and a row, for a refusal to show.

    def skip(self, reason: str) -> Skip:
        return Skip(self.line, reason).within(self.part)


class Reading(NamedTuple):
    line: int
    moment: datetime
    weight: Weight


__getattr__ = old_names.kept_by(__name__)
