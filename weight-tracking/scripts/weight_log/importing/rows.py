"""What the stages of an import hand to one another."""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

from coachkit.parsing.units import Weight


class Row(NamedTuple):
    """One line of a table, or one record of a JSON file."""

    line: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Skip(NamedTuple):
    line: int
    reason: str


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


class Reading(NamedTuple):
    line: int
    moment: datetime
    weight: Weight
