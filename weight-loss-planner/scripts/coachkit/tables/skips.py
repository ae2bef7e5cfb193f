"""A row that an import leaves out."""

from __future__ import annotations

from typing import NamedTuple


class Skip(NamedTuple):
    line: int
    reason: str

    def within(self, part: str) -> Skip:
        """The same, in one of a file's several sheets or members."""
        return self._replace(reason=f"{part}: {self.reason}") if part else self


class Aside(Skip):
    """A row or a whole table that is rightly left out. Nothing is wrong with it."""
