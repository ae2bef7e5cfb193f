"""The rows that an import leaves out, and how its reply lists them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple, TypedDict

_MOST_FAULTS_LISTED = 1000
_MOST_ASIDES_LISTED = 10
_LONGEST_ASIDE = 160


class Skip(NamedTuple):
    line: int
    reason: str

    def within(self, part: str) -> Skip:
        """The same, in one of a file's several sheets or members."""
        return self._replace(reason=f"{part}: {self.reason}") if part else self


class Aside(Skip):
    """A row or a whole table that is rightly left out. Nothing is wrong with it."""


class Skipped(TypedDict):
    line: int
    reason: str


def listed(skips: Collection[Skip]) -> list[Skipped]:
    """Each faulty row. Asides may be thousands, and are then counted by their reason."""
    faults = sorted(each for each in skips if not isinstance(each, Aside))
    asides = sorted(each for each in skips if isinstance(each, Aside))
    entries = [Skip(line, reason[:_LONGEST_ASIDE]) for line, reason in asides]
    if len(entries) > _MOST_ASIDES_LISTED:
        first_lines = {reason: line for line, reason in reversed(entries)}
        counts = Counter(each.reason for each in entries).most_common(_MOST_ASIDES_LISTED)
        entries = [
            Skip(first_lines[reason], f"{reason} ({count:,} rows)" if count > 1 else reason)
            for reason, count in counts
        ]
        if others := len(asides) - sum(count for _, count in counts):
            entries.append(Skip(0, f"{others:,} more rows or tables are about something else."))
    entries += faults[:_MOST_FAULTS_LISTED]
    return [{"line": line, "reason": reason} for line, reason in sorted(entries)]
